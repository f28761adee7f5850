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

  <artifactId>project-tests</artifactId>
  <description>Checks of the whole project: its architecture and its manual</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-delayqueue</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-dashboard</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duetime</groupId>
      <artifactId>duetime-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
