<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ladle</groupId>
    <artifactId>ladle-sandbox</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ladle-sandbox-host</artifactId>
  <description>What the sandbox adds to its servers' JVMs: their main class, and an agent that keeps them on loopback.</description>

  <properties>
    <!-- Oozie and the containers may run on JDK 8. -->
    <maven.compiler.release>8</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.javassist</groupId>
      <artifactId>javassist</artifactId>
      <version>3.30.2-GA</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>loopback-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>io.ladle.sandbox.host.LoopbackAgent</Premain-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
              <Class-Path>javassist.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
