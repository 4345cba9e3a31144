package dev.talus.internal.page;

import java.lang.foreign.MemorySegment;

/**
 * Room on the heap for a page that is to be compared. If a mapped file is cut short under it, the
 * JVM's routine for comparing ends the process, where the one for copying only throws.
 */
public final class PageCopy {
  private final MemorySegment copy = MemorySegment.ofArray(new byte[PageLayout.BYTES]);

  /** The result holds until the next call. */
  public MemorySegment of(MemorySegment page) {
    return copy.copyFrom(page);
  }
}
