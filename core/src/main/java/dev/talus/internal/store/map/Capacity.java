package dev.talus.internal.store.map;

/**
 * How many slots a page file gets. An empty slot takes no disk where files can be sparse, but it
 * does on exFAT, and in a copy. So a file's length follows from what the world already holds.
 */
public final class Capacity {
  private static final int FIRST = 64;

  /** Just under 4 GiB, which is the largest file that FAT32 holds. */
  private static final int LARGEST = 40_000;

  /** Enough to last, at any rate of edits, until the file after it has been made. */
  private static final int LEAST_ADDED = 2048;

  /** An edit that adds a slot sums the last file's whole index. */
  private static final int MOST_ADDED = 8192;

  /** How many times as many pages as it has shown a load may turn out to have. */
  private static final int LOAD_FACTOR = 33;

  private Capacity() {}

  public static int first(int pages) {
    return Math.min(FIRST, threeCopies(pages));
  }

  /** With room for a spare of each stored page, so that the next edits need no other file. */
  public static int holding(int stored, int pages) {
    return Math.clamp(2L * (stored + 1), first(pages), LARGEST);
  }

  /** For a load of which only the first pages are known. */
  public static int loading(int shown, int pages) {
    return Math.min(holding(pages, pages), LOAD_FACTOR * shown);
  }

  /** Of the file that follows so many slots. */
  static int added(int slots, int pages) {
    return Math.clamp(slots, Math.min(LEAST_ADDED, threeCopies(pages)), MOST_ADDED);
  }

  /** Whether it is time to make the next file. */
  static boolean runsLow(int free) {
    return free < LEAST_ADDED;
  }

  private static int threeCopies(int pages) {
    return 3 * pages + 1;
  }
}
