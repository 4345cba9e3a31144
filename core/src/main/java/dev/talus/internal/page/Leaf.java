package dev.talus.internal.page;

/**
 * The part of a {@link PageDirectory} for a run of pages. Once a directory is built, the only
 * change is that pages get checked; a thread that misses one checks the page again.
 */
public final class Leaf {
  private static final int HOLES = 1;
  private static final int UNCHECKED = 2;

  private final long[] starts;
  private final byte[] flags;
  private int flagged;

  /** The latest revision that wrote one of its pages. */
  private long stamp;

  Leaf(int pages) {
    starts = new long[pages];
    flags = new byte[pages];
  }

  private Leaf(Leaf original) {
    starts = original.starts.clone();
    flags = original.flags.clone();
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

  void put(int index, long start, boolean holes, long written) {
    stamp = Math.max(stamp, written);
    starts[index] = start;
    setFlags(index, holes ? UNCHECKED | HOLES : UNCHECKED);
  }

  private void setFlags(int index, int value) {
    flagged += Integer.signum(value) - Integer.signum(flags[index]);
    flags[index] = (byte) value;
  }
}
