<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.duetime</groupId>
    <artifactId>duetime-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>benchmarks-server</artifactId>
  <description>duetime-server as a subject of the benchmark, beside a bare HTTP server and client</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <!-- Only the subject package, so that the libraries are those of the server. -->
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>benchmarks</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-server</artifactId>
    </dependency>
  </dependencies>
</project>
