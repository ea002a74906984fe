<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ladle</groupId>
    <artifactId>ladle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ladle-sandbox</artifactId>
  <packaging>pom</packaging>
  <description>HDFS, YARN, Oozie, Hive and a database on one machine. Each server has a module, for a classpath of its own.</description>

  <modules>
    <module>host</module>
    <module>database</module>
    <module>hadoop</module>
    <module>oozie</module>
    <module>sqoop</module>
    <module>hive</module>
    <module>hive-tests</module>
    <module>control</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>hive3</id>
      <activation>
        <property>
          <name>ladle.hive3</name>
          <value>true</value>
        </property>
      </activation>
      <modules>
        <module>hive3</module>
      </modules>
    </profile>
  </profiles>
</project>
