package dev.talus.internal.store.map.loader;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.store.file.Failures;
import java.lang.foreign.MemorySegment;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** What a JVM must have to write a world, and the error that names what it lacks. */
final class WriterNeeds {
  private static final String UNSAFE_MODULE = "jdk.unsupported";

  /** A jar, known by one of its classes. */
  private record Jar(String artifact, String className) {
    static Jar chronicle(String name, String className) {
      return new Jar("net.openhft:chronicle-" + name, ChronicleLoader.CHRONICLE + className);
    }
  }

  private static final List<Jar> JARS =
      List.of(
          Jar.chronicle("map", "map.ChronicleMap"),
          Jar.chronicle("algorithms", "algo.MemoryUnit"),
          Jar.chronicle("bytes", "bytes.Bytes"),
          Jar.chronicle("core", "core.Jvm"),
          Jar.chronicle("threads", "threads.Pauser"),
          Jar.chronicle("values", "values.Values"),
          Jar.chronicle("wire", "wire.Wire"),
          new Jar("org.slf4j:slf4j-api", "org.slf4j.Logger"));

  private WriterNeeds() {}

  static void require(ChronicleLoader loader) {
    List<String> missing = new ArrayList<>();
    List<String> jars =
        JARS.stream().filter(jar -> !loader.has(jar.className)).map(Jar::artifact).toList();
    if (!jars.isEmpty()) {
      missing.add(String.join(", ", jars) + " on the class path or the module path");
    }
    if (ModuleLayer.boot().findModule(UNSAFE_MODULE).isEmpty()) {
      missing.add(
          ModuleFinder.ofSystem().find(UNSAFE_MODULE).isPresent()
              ? "the JVM flag --add-modules=" + UNSAFE_MODULE
              : "a Java runtime that has the module " + UNSAFE_MODULE);
    } else if (!isUnsafeAllowed()) {
      missing.add(
          "the JVM flag --sun-misc-unsafe-memory-access=allow,"
              + " because Chronicle Map uses sun.misc.Unsafe and this JVM denies that");
    }
    if (!isNativeAccessAllowed()) {
      missing.add("the JVM flag " + Failures.nativeAccessFlag());
    }
    if (!missing.isEmpty()) {
      throw new WorldException(
          Reason.JVM_SETUP, "writing a world needs " + String.join("; and ", missing));
    }
  }

  /** Tries it, since the default depends on the JDK. */
  private static boolean isUnsafeAllowed() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      var _ =
          type.getMethod("arrayBaseOffset", Class.class).invoke(instance.get(null), int[].class);
      return true;
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof UnsupportedOperationException) {
        return false;
      }
      throw unmet(e);
    }
  }

  /** A writer makes native calls on Linux for its locks, and on Windows for file IDs. */
  @SuppressWarnings("restricted")
  private static boolean isNativeAccessAllowed() {
    try {
      var _ = MemorySegment.NULL.reinterpret(0);
      return true;
    } catch (IllegalCallerException _) {
      return false;
    }
  }

  /** For a JVM that has all the above, and still cannot load Chronicle. */
  static WorldException unmet(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new WorldException(
        Reason.JVM_SETUP,
        "writing a world needs Chronicle Map, which failed to load on Java "
            + Runtime.version()
            + " ("
            + cause
            + "); check that its jars have the versions that talus-core asks for",
        failure);
  }
}
