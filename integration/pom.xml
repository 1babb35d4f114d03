<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ergodic</groupId>
    <artifactId>ergodic-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ergodic-integration</artifactId>
  <description>Tests that span modules. Not published.</description>

  <properties>
    <module.name>dev.ergodic.integration</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-samplers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-targets</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-model</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-io</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <!-- ArchUnit logs, and complains when nothing listens. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <ergodic.version>${project.version}</ergodic.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
