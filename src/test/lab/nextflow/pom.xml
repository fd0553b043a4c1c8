<?xml version="1.0" encoding="UTF-8"?>
<!-- Only to fetch a real Nextflow for the live tests. 24.10.0 is a release whose libraries all resolve. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>jobeff</groupId>
  <artifactId>nextflow-for-tests</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>io.nextflow</groupId>
      <artifactId>nextflow</artifactId>
      <version>24.10.0</version>
    </dependency>
  </dependencies>
</project>
