<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>epsim</groupId>
    <artifactId>epsim-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>explore</artifactId>
  <description>Sweeps, proofs and hunts, and the explaining of what they find</description>

  <dependencies>
    <dependency>
      <groupId>epsim</groupId>
      <artifactId>scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>epsim</groupId>
      <artifactId>reports</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
  </dependencies>
</project>
