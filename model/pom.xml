<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ergodic</groupId>
    <artifactId>ergodic-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ergodic-model</artifactId>
  <description>The model language and its compiler.</description>

  <properties>
    <module.name>dev.ergodic.model</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-ode</artifactId>
    </dependency>
  </dependencies>
</project>
