<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plain</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>src/build/tarball-files.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
