<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>quelea</groupId>
    <artifactId>quelea-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>quelea-paper</artifactId>
  <description>The network's parties on a Paper or Spigot server.</description>

  <properties>
    <paper.version>1.21.4-R0.1-SNAPSHOT</paper.version>
    <derived>${project.build.directory}/generated-sources/bedwars2023</derived>
  </properties>

  <!-- Central first, so that the other cannot stand in for a library that it has. -->
  <repositories>
    <repository>
      <id>central</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <snapshots>
        <enabled>false</enabled>
      </snapshots>
    </repository>
    <repository>
      <id>papermc</id>
      <url>https://repo.papermc.io/repository/maven-public/</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-game</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.papermc.paper</groupId>
      <artifactId>paper-api</artifactId>
      <version>${paper.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Spigot has none. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-client</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-common</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>quelea</groupId>
      <artifactId>quelea-game</artifactId>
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
      <!-- src/declarations/README.md says what these three steps are for. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <copy todir="${derived}" encoding="UTF-8">
                  <fileset dir="src" includes="**/andrei1058/**,**/BedWars1058*"/>
                  <filtermapper>
                    <replacestring from="andrei1058" to="tomkeuper"/>
                    <replacestring from="BedWars1058" to="BedWars2023"/>
                  </filtermapper>
                  <filterchain>
                    <replacestring from="andrei1058" to="tomkeuper"/>
                    <replacestring from="BedWars1058" to="BedWars2023"/>
                  </filterchain>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${project.basedir}/src/declarations/java</root>
                <root>${derived}/main/java</root>
                <root>${derived}/declarations/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${derived}/test/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <includes>
            <include>quelea/**</include>
            <include>plugin.yml</include>
          </includes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- Bukkit's plugins see each other's classes, and another may bring other versions of these. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>quelea.paper.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>quelea.paper.shaded.slf4j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>quelea.client</pattern>
                  <shadedPattern>quelea.paper.shaded.client</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
