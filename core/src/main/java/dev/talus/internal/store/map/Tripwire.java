package dev.talus.internal.store.map;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/**
 * One word before a file's pages and one after them, which a query can afford to read. Nothing
 * changes a page without changing the first, and while the file is cut short the second is gone.
 */
public final class Tripwire {
  private final MemorySegment before;
  private final MemorySegment after;
  private final long beforeAddress;
  private final long afterAddress;

  /** With {@link Memory#ALL}, both addresses must be valid while their segments are reachable. */
  Tripwire(MemorySegment before, MemorySegment after) {
    this.before = before;
    this.after = after;
    beforeAddress = before.address();
    afterAddress = after.address();
  }

  /** A number that stays the same until either word changes. */
  public long read() {
    MemorySegment all = Memory.ALL;
    try {
      return all == null
          ? before.get(LONG, 0) + after.get(LONG, 0)
          : all.get(LONG, beforeAddress & Memory.ADDRESS_MASK)
              + all.get(LONG, afterAddress & Memory.ADDRESS_MASK);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
