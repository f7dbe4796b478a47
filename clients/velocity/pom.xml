<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>quelea</groupId>
    <artifactId>quelea-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>quelea-velocity</artifactId>
  <description>Parties across a network of Velocity proxies.</description>

  <properties>
    <velocity.version>3.4.0</velocity.version>
  </properties>

  <repositories>
    <repository>
      <id>papermc</id>
      <url>https://repo.papermc.io/repository/maven-public/</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-plugin-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.velocitypowered</groupId>
      <artifactId>velocity-api</artifactId>
      <version>${velocity.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-client</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>${mockito.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- Velocity's plugins see each other's classes, and another may bring other versions of these. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>quelea.velocity.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.sentry</pattern>
                  <shadedPattern>quelea.velocity.shaded.sentry</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>quelea.client</pattern>
                  <shadedPattern>quelea.velocity.shaded.client</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
