/**
 * Worlds, edits and queries.
 *
 * <p>A program that writes worlds also needs the module {@code jdk.unsupported}, and Chronicle
 * Map's jars on the class path or the module path. They are not required here, so that a program
 * that only reads can be linked with {@code jlink}.
 */
module dev.talus {
  requires jdk.incubator.vector;
  requires static jdk.management;
  requires static org.jspecify;

  exports dev.talus;
}
