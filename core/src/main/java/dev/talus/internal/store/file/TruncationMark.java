package dev.talus.internal.store.file;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Tells, with one load and no system call, whether a file has been cut short since it was mapped.
 * {@code cp} does that to each file that it writes over, before it changes a byte.
 *
 * <p>The mark is in a private mapping of the file's end, and never reaches the file. When a file is
 * truncated, Linux discards even the private copies of its pages, and the mark with them.
 */
public final class TruncationMark {
  private static final long MARK = 0x7a1d_5c0f_e3b6_9e47L;

  /** A multiple of every system's page size. */
  private static final long ALIGNMENT = 64 * 1024;

  private TruncationMark() {}

  /**
   * Marks the end of a file's first bytes, and returns the word. Its address stays valid for as
   * long as it is reachable, but closing the arena wipes the mark. Needs {@link Memory#ALL}.
   */
  public static MemorySegment lay(Folder folder, String name, long bytes, Arena arena) {
    long last = (bytes - Long.BYTES) & -Long.BYTES;
    long start = last & -ALIGNMENT;
    MemorySegment mapping =
        folder.callOn(
            name, file -> Libc.get().mapPrivately(file, start, last - start + Long.BYTES));
    Libc.get().zeroOnClose(mapping, arena).set(LONG, last - start, MARK);
    return mapping.asSlice(last - start);
  }
}
