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
  private static final int RUN = 32;

  private final long[] starts;
  private final long[] plainStarts;
  private final byte[] flags;
  private final float[] @Nullable [] bounds;

  /** In runs that copies of a leaf share, since no query reads them. */
  private final long[][] terms;

  private int flagged;

  /** The latest revision that wrote one of its pages. */
  private long stamp;

  Leaf(int pages) {
    starts = new long[pages];
    plainStarts = new long[pages];
    flags = new byte[pages];
    bounds = new float[pages][];
    terms = new long[Math.ceilDiv(pages, RUN)][];
    Arrays.fill(terms, new long[RUN]);
  }

  private Leaf(Leaf original) {
    starts = original.starts.clone();
    plainStarts = original.plainStarts.clone();
    flags = original.flags.clone();
    bounds = original.bounds.clone();
    terms = original.terms.clone();
    flagged = original.flagged;
    stamp = original.stamp;
  }

  synchronized Leaf copy() {
    return new Leaf(this);
  }

  /** Where each page starts in the mapping. Not a copy, because the kernels loop over it. */
  public long[] starts() {
    return starts;
  }

  /** As {@link #starts}, but negative for a page that is not {@linkplain #isPlain(int) plain}. */
  public long[] plainStarts() {
    return plainStarts;
  }

  /**
   * A place for each page's height bounds, null until a query derives them. Later revisions inherit
   * them until the page changes.
   */
  public float[] @Nullable [] bounds() {
    return bounds;
  }

  boolean isPlain() {
    return flagged == 0;
  }

  /** Whether a page has no holes and has been checked. */
  public boolean isPlain(int index) {
    return flags[index] == 0;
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

  long stamp() {
    return stamp;
  }

  long term(int index) {
    return terms[index / RUN][index % RUN];
  }

  void put(int index, PageDirectory.Change change) {
    stamp = Math.max(stamp, change.stamp());
    starts[index] = (long) change.slot() * PageLayout.STRIDE;
    bounds[index] = null;
    terms[index / RUN] = terms[index / RUN].clone();
    terms[index / RUN][index % RUN] = change.term();
    setFlags(index, change.holes() ? UNCHECKED | HOLES : UNCHECKED);
  }

  private void setFlags(int index, int value) {
    flagged += Integer.signum(value) - Integer.signum(flags[index]);
    flags[index] = (byte) value;
    plainStarts[index] = value == 0 ? starts[index] : -1;
  }
}
