<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ergodic</groupId>
    <artifactId>ergodic-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ergodic-benchmarks</artifactId>
  <description>Accuracy on real posteriors, and speed beside the peers. Not published.</description>

  <properties>
    <module.name>dev.ergodic.benchmarks</module.name>
    <main.class>dev.ergodic.benchmarks.BenchmarksCommand</main.class>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <japicmp.skip>true</japicmp.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-samplers</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-targets</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-model</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ergodic</groupId>
      <artifactId>ergodic-io</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
