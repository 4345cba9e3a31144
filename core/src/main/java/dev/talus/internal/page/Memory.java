package dev.talus.internal.page;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How far this JVM lets Talus read mappings by their plain addresses. */
public final class Memory {
  /** Where Talus knows the constants of the system calls. */
  public static final boolean IS_64_BIT_LINUX =
      "Linux".equals(System.getProperty("os.name"))
          && Set.of("amd64", "aarch64", "riscv64", "ppc64le", "s390x")
              .contains(System.getProperty("os.arch"));

  /** Read once, since a restricted call anywhere in the module can turn it on later. */
  public static final boolean HAS_NATIVE_ACCESS = Memory.class.getModule().isNativeAccessEnabled();

  /**
   * All of memory, or null. The JIT drops the checks of a constant segment, which take a sixth of a
   * batch of heights. Nothing then stops a query that is running when its world is closed, so this
   * exists only where the store can leave zeros in place of a closed mapping.
   */
  @SuppressWarnings("restricted")
  public static final @Nullable MemorySegment ALL =
      IS_64_BIT_LINUX && HAS_NATIVE_ACCESS
          ? MemorySegment.NULL.reinterpret(Long.MAX_VALUE).asReadOnly()
          : null;

  /** Keeps every address as it is, and shows the JIT that it lies within {@link #ALL}. */
  public static final long ADDRESS_MASK = -1L >>> 2;

  @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"}) // The JIT must not know it.
  private static int twoRounds = 0b10;

  private Memory() {}

  /**
   * A load from beyond the end of a mapped file does not throw, nor does a store for which its disk
   * has no room. The JVM skips it, carries on with whatever the register held, and throws an {@link
   * InternalError} at its next safepoint poll. This has it thrown now, before the rubbish can pass
   * for an answer.
   */
  public static void throwIfAnAccessHasFaulted() {
    // The JIT must poll in a loop whose end it cannot foresee, and that costs less than a call.
    int left = twoRounds;
    do {
      left >>>= 1;
    } while (left != 0);
  }
}
