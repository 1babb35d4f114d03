<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ergodic</groupId>
    <artifactId>ergodic-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ergodic-samplers</artifactId>
  <description>The sampling methods and their warm-up.</description>

  <properties>
    <module.name>dev.ergodic.samplers</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-arrays</artifactId>
    </dependency>
  </dependencies>
</project>
