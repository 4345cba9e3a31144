<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.talus</groupId>
    <artifactId>talus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>talus-core</artifactId>
  <name>Talus core</name>
  <description>The terrain library that a simulator embeds.</description>

  <properties>
    <talus.module>dev.talus</talus.module>
    <test.jitLevel>4</test.jitLevel>
    <!-- Chronicle stays on the class path, since it has a class loader of its own at run time. -->
    <reads.chronicle>--add-reads=dev.talus=ALL-UNNAMED</reads.chronicle>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-map</artifactId>
      <version>2026.1</version>
      <!-- No analytics and no native code. -->
      <exclusions>
        <exclusion>
          <groupId>net.openhft</groupId>
          <artifactId>chronicle-analytics</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.openhft</groupId>
          <artifactId>affinity</artifactId>
        </exclusion>
        <exclusion>
          <groupId>net.java.dev.jna</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.github.jnr</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${talus.root}</directory>
        <targetPath>dev/talus</targetPath>
        <includes>
          <include>talus.args</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${reads.chronicle}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>${reads.chronicle}</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
