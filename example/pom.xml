<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, as yours would be. It needs Maven on JDK 25, and Talus installed. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>crowd</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <seconds>5</seconds>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.talus</groupId>
      <artifactId>talus-core</artifactId>
      <version>0.2.0</version>
    </dependency>
    <dependency>
      <groupId>dev.talus</groupId>
      <artifactId>talus-recast</artifactId>
      <version>0.2.0</version>
    </dependency>
    <!-- Chronicle Map logs through SLF4J, which complains without a provider. Any will do. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <!-- The JVM flags for Talus come in its jar. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>talus-core</includeArtifactIds>
              <includes>dev/talus/talus.args</includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>@${project.build.directory}/dependency/dev/talus/talus.args</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>com.example.crowd.Simulator</argument>
            <argument>${project.build.directory}/world</argument>
            <argument>${seconds}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
