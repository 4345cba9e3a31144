package dev.talus.internal.page;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link PageDirectory} for a run of pages. Once a directory is built, the only
 * change is that pages get checked; a thread that misses one checks the page again.
 */
public final class Leaf {
  private static final int HOLES = 1;
  private static final int UNCHECKED = 2;

  /** The page has holes, and the patches that they are in are not known yet. */
  private static final int UNSURVEYED = 4;

  static final int RUN = 32;

  private final long[] starts;
  private final long[] plainStarts;
  private final long[] suspectPatches;
  private final byte[] flags;
  private final @Nullable Object[] bounds;

  /** In runs that copies of a leaf share, since no query reads them. */
  private final long[][] terms;

  private int flagged;

  /** The latest revision that wrote one of its pages. */
  private long stamp;

  /** The same for each run of pages. */
  private final long[] runStamps;

  Leaf(int pages, long blankAddress) {
    starts = new long[pages];
    Arrays.fill(starts, blankAddress);
    plainStarts = starts.clone();
    suspectPatches = new long[pages];
    flags = new byte[pages];
    bounds = new Object[pages];
    terms = new long[Math.ceilDiv(pages, RUN)][];
    runStamps = new long[terms.length];
    Arrays.fill(terms, new long[RUN]);
  }

  private Leaf(Leaf original) {
    starts = original.starts.clone();
    plainStarts = original.plainStarts.clone();
    suspectPatches = original.suspectPatches.clone();
    flags = original.flags.clone();
    bounds = original.bounds.clone();
    terms = original.terms.clone();
    flagged = original.flagged;
    stamp = original.stamp;
    runStamps = original.runStamps.clone();
  }

  synchronized Leaf copy() {
    return new Leaf(this);
  }

  /** Each page's address. Not a copy, because the gather loops over it. */
  long[] starts() {
    return starts;
  }

  /** As {@link #starts}, but negative for a page that has holes or is unchecked. */
  long[] plainStarts() {
    return plainStarts;
  }

  /**
   * For each page, a bit for each patch that may have a hole; all bits while it {@link #isNew}.
   * Bits are only ever cleared, so a stale value is safe.
   */
  long[] suspectPatches() {
    return suspectPatches;
  }

  /**
   * A place for each page's height bounds, null until a query derives them. Later revisions inherit
   * them until the page changes.
   */
  public @Nullable Object[] bounds() {
    return bounds;
  }

  boolean isPlain() {
    return flagged == 0;
  }

  /** Whether a page is still to be checked, or its holes to be found. */
  boolean isNew(int index) {
    return (flags[index] & (UNCHECKED | UNSURVEYED)) != 0;
  }

  public boolean hasHoles(int index) {
    return (flags[index] & HOLES) != 0;
  }

  /** Whether a page is still to be compared with its checksum. */
  public boolean isUnchecked(int index) {
    return (flags[index] & UNCHECKED) != 0;
  }

  public synchronized void markChecked(int index) {
    setFlags(index, flags[index] & ~UNCHECKED);
  }

  synchronized void markHoles(int index, long patches) {
    suspectPatches[index] = patches;
    setFlags(index, flags[index] & ~UNSURVEYED);
  }

  long stamp() {
    return stamp;
  }

  long runStamp(int index) {
    return runStamps[index / RUN];
  }

  long term(int index) {
    return terms[index / RUN][index % RUN];
  }

  void put(int index, long start, PageDirectory.Change change) {
    stamp = Math.max(stamp, change.stamp());
    runStamps[index / RUN] = Math.max(runStamp(index), change.stamp());
    starts[index] = start;
    suspectPatches[index] = -1;
    bounds[index] = null;
    terms[index / RUN] = terms[index / RUN].clone();
    terms[index / RUN][index % RUN] = change.term();
    setFlags(index, change.holes() ? UNCHECKED | HOLES | UNSURVEYED : UNCHECKED);
  }

  void inherit(int index, Leaf earlier) {
    synchronized (earlier) {
      suspectPatches[index] = earlier.suspectPatches[index];
      bounds[index] = earlier.bounds[index];
      setFlags(index, earlier.flags[index]);
    }
  }

  private void setFlags(int index, int value) {
    flagged += Integer.signum(value) - Integer.signum(flags[index]);
    flags[index] = (byte) value;
    plainStarts[index] = value == 0 ? starts[index] : -1;
    if (value == 0) {
      suspectPatches[index] = 0;
    }
  }
}
