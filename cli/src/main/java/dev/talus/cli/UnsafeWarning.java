package dev.talus.cli;

import java.lang.reflect.Method;

/**
 * Keeps the JVM from warning that Chronicle Map uses {@code sun.misc.Unsafe}.
 *
 * <p>A jar's manifest cannot hold the flag for that. The JVM warns only once, so this tells it that
 * it has. The library must not do so, since its host may want the warning for other code.
 */
final class UnsafeWarning {
  private UnsafeWarning() {}

  static void silence() {
    try {
      Method warned =
          Class.forName("sun.misc.Unsafe").getDeclaredMethod("trySetMemoryAccessWarned");
      warned.setAccessible(true);
      warned.invoke(null);
    } catch (ReflectiveOperationException _) {
      // A JDK that keeps track otherwise prints its warning, and the command still works.
    }
  }
}
