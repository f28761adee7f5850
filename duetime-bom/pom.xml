<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.duetime</groupId>
    <artifactId>duetime-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>duetime-bom</artifactId>
  <packaging>pom</packaging>
  <description>The versions of Duetime's modules, and of nothing else</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-monitor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-dashboard</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-delayqueue</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-test</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.duetime</groupId>
        <artifactId>duetime-test-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Installs this file without its parent, whose managed versions would otherwise reach every importer. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.8.0</version>
        <configuration>
          <updatePomFile>true</updatePomFile>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <pomElements>
            <description>keep</description>
            <dependencyManagement>interpolate</dependencyManagement>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
