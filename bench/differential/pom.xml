<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ladle</groupId>
    <artifactId>ladle-bench</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ladle-bench-differential</artifactId>
  <description>Runs real Sqoop and bin/sqoop on the same random tables, and has Ladle and real Spark read each other's files.</description>

  <dependencies>
    <!-- Built before this module, and kept off its classpath. -->
    <dependency>
      <groupId>io.ladle</groupId>
      <artifactId>ladle-sharelib</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.ladle</groupId>
      <artifactId>ladle-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ladle</groupId>
      <artifactId>ladle-bench-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ladle</groupId>
      <artifactId>ladle-bench-sqoop</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
      <version>${avro.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For Avro's reader. -->
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The server that sqoop metastore starts. -->
      <groupId>hsqldb</groupId>
      <artifactId>hsqldb</artifactId>
      <version>1.8.0.10</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
