<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>epsim</groupId>
    <artifactId>epsim-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>upstream</artifactId>
  <description>Everything that touches a real library or its source</description>

  <dependencies>
    <dependency>
      <groupId>epsim</groupId>
      <artifactId>explore</artifactId>
    </dependency>
    <dependency>
      <groupId>epsim</groupId>
      <artifactId>triage</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
  </dependencies>
</project>
