<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>quelea</groupId>
    <artifactId>quelea-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>quelea-client</artifactId>
  <description>Quelea's API for Java, generated from its OpenAPI document.</description>

  <properties>
    <jackson.version>2.22.4</jackson.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>jakarta.annotation</groupId>
      <artifactId>jakarta.annotation-api</artifactId>
      <version>3.0.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.openapitools</groupId>
        <artifactId>openapi-generator-maven-plugin</artifactId>
        <version>7.27.0</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <inputSpec>${quelea.root}/api/openapi.yaml</inputSpec>
              <generatorName>java</generatorName>
              <library>native</library>
              <invokerPackage>quelea.client</invokerPackage>
              <apiPackage>quelea.client.api</apiPackage>
              <modelPackage>quelea.client.model</modelPackage>
              <cleanupOutput>true</cleanupOutput>
              <generateApiTests>false</generateApiTests>
              <generateModelTests>false</generateModelTests>
              <generateApiDocumentation>false</generateApiDocumentation>
              <generateModelDocumentation>false</generateModelDocumentation>
              <configOptions>
                <!-- A game's main thread must never wait for the network. -->
                <asyncNative>true</asyncNative>
                <!-- An empty list of permissions takes them away, so a list that was not set must stay unset. -->
                <containerDefaultToNull>true</containerDefaultToNull>
                <hideGenerationTimestamp>true</hideGenerationTimestamp>
                <openApiNullable>false</openApiNullable>
                <supportUrlQuery>false</supportUrlQuery>
                <useJakartaEe>true</useJakartaEe>
              </configOptions>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!--
        As generated, the code reads a body while blocking a thread of the common pool, which the game shares, and
        decodes it in the platform's charset, which before Java 18 is often not UTF-8. For an optional body that is
        left out it sends "null", which the service refuses.
      -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>process-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="apis" value="${project.build.directory}/generated-sources/openapi/src/main/java/quelea/client/api"/>
                <replace dir="${apis}" encoding="UTF-8" failOnNoReplacements="true"
                         token="HttpResponse.BodyHandlers.ofInputStream()" value="quelea.client.Bodies.whole()"/>
                <replace dir="${apis}" encoding="UTF-8" failOnNoReplacements="true"
                         token=".readAllBytes())" value=".readAllBytes(), java.nio.charset.StandardCharsets.UTF_8)"/>
                <replace dir="${apis}" encoding="UTF-8" failOnNoReplacements="true"
                         token="memberVarObjectMapper.writeValueAsBytes(" value="quelea.client.Bodies.json(memberVarObjectMapper, "/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The plugin's tests start the service in the same way. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>all</shadedClassifierName>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>quelea.client.shaded.jackson</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
