package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.talus.internal.page.Memory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Tells, with one load and no system call, whether a file has been cut short since it was mapped.
 * {@code cp} does that to each file that it writes over, before it changes a byte.
 *
 * <p>The wire is a mark in a private mapping of the file's end, which never reaches the file.
 * Truncating a file discards even the private copies of its pages, and the mark with them.
 */
public final class Tripwire {
  private static final long MARK = 0x7a1d_5c0f_e3b6_9e47L;

  /** A multiple of every system's page size. */
  private static final long ALIGNMENT = 64 * 1024;

  private static final MemorySegment MEMORY = Objects.requireNonNull(Memory.ALL);

  /** Keeps the address valid, also after the file has been let go. */
  private final MemorySegment mapping;

  private final long address;

  /** Lays a wire at the end of a file's first bytes. Closing the arena trips it. */
  Tripwire(Path file, long bytes, Arena arena) throws IOException {
    long last = (bytes - Long.BYTES) & -Long.BYTES;
    long start = last & -ALIGNMENT;
    mapping = Libc.get().mapPrivately(file, start, last - start + Long.BYTES);
    Libc.get().zeroOnClose(mapping, arena).set(JAVA_LONG, last - start, MARK);
    address = mapping.address() + last - start;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Any native call would do.
  public boolean isTripped() {
    try {
      if (MEMORY.get(JAVA_LONG_UNALIGNED, address & Memory.ADDRESS_MASK) == MARK) {
        return false;
      }
      // If the file is still short, the load has faulted, which the JVM reports at a later call.
      Thread.yield();
    } catch (InternalError _) {
      // That was the fault.
    } finally {
      Reference.reachabilityFence(mapping);
    }
    return true;
  }
}
