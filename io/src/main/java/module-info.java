/** Terrain, mesh and scene files, SQL tables and pictures. */
@SuppressWarnings("requires-automatic") // Most of these libraries have no descriptor.
module dev.talus.io {
  requires transitive dev.talus;
  requires transitive java.sql;
  requires aircompressor;
  requires com.google.gson;
  requires com.twelvemonkeys.common.io;
  requires com.twelvemonkeys.imageio.metadata;
  requires java.desktop;
  requires jdk.unsupported;
  requires jgltf.impl.v2;
  requires org.apache.commons.compress;
  requires org.apache.commons.io;
  requires pngj;
  requires proj4j;
  requires static org.jspecify;

  exports dev.talus.io;

  opens dev.talus.io.internal.mesh.gltf to
      com.google.gson;
}
