<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.duetime</groupId>
    <artifactId>duetime-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Duetime measured beside its peers</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-delayqueue</artifactId>
      <!-- The import needs no Spring, whose logger would replace the one below. -->
      <exclusions>
        <exclusion>
          <groupId>io.duetime</groupId>
          <artifactId>duetime-spring-boot-starter</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-test-redis</artifactId>
    </dependency>
    <!-- The pool and the driver have the same versions as in db-scheduler/pom.xml. -->
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
