package dev.talus.internal.store.control;

import static dev.talus.internal.page.PageLayout.LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * The part of the control file in which a writer says whose pages it is about to overwrite, so that
 * a reader that has lost its pin finds out.
 *
 * <pre>
 * 4,120  int64 count of the entries ever written
 * 4,128  ring of 128 entries: int64 first revision that read the copy, int64 first that did not
 * </pre>
 */
public final class ReuseLog {
  private static final int COUNT_OFFSET = 4120;
  private static final int RING_OFFSET = 4128;
  private static final int ENTRIES = 128;
  private static final int ENTRY_BYTES = 2 * Long.BYTES;

  private final MemorySegment control;

  ReuseLog(MemorySegment control) {
    this.control = control;
  }

  public long count() {
    long count = control.get(LONG, COUNT_OFFSET);
    VarHandle.acquireFence();
    return count;
  }

  /** Whether the ring still holds the entries between two counts, and none names the revision. */
  public boolean clears(long revision, long from, long to) {
    if (to < from || Long.compareUnsigned(to - from, ENTRIES) >= 0) {
      return false;
    }
    for (long n = from; n < to; n++) {
      if (control.get(LONG, offset(n)) <= revision
          && revision < control.get(LONG, offset(n) + Long.BYTES)) {
        return false;
      }
    }
    VarHandle.acquireFence();
    return count() - from < ENTRIES;
  }

  /** Comes after the copy's row is marked unused, and before its page is overwritten. */
  public void announce(ControlWriter out, long from, long to) {
    long count = count();
    out.writeWords(offset(count), from, to);
    out.writeWords(COUNT_OFFSET, count + 1);
  }

  /** Sends every reader to the table, as a dead writer may have marked a row and not said so. */
  public void overrun(ControlWriter out) {
    out.writeWords(COUNT_OFFSET, count() + ENTRIES);
  }

  private static long offset(long entry) {
    return RING_OFFSET + (long) Math.floorMod(entry, ENTRIES) * ENTRY_BYTES;
  }
}
