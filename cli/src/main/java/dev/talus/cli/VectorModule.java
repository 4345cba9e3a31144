package dev.talus.cli;

/**
 * Loads the Vector API into the running JVM, as the JDK itself loads modules for an agent.
 *
 * <p>A jar's manifest cannot ask for a module, and {@code --add-modules} makes the JVM print a
 * warning with every command that no flag turns off.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  static void load() {
    if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
      try {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, NAME);
      } catch (ReflectiveOperationException _) {
        // The scalar kernels answer, and the first batch says which flag to pass.
      }
    }
  }
}
