package dev.talus.internal.store;

/**
 * How many slots a generation gets. An empty slot takes no disk, but it does count towards the
 * file's length, which matters to programs that copy the file.
 */
final class Capacity {
  private static final int FIRST = 64;

  private Capacity() {}

  static int first(int pages) {
    return Math.min(FIRST, 3 * pages + 1);
  }

  /** With room for a spare of each stored page, so that the next edits need not grow the file. */
  static int holding(int stored, int pages) {
    return Math.max(first(pages), 2 * (stored + 1));
  }

  /** Growing copies every slot, so a grid that is filling up goes straight to two copies a page. */
  static int after(int capacity, int pages) {
    int quadrupled = 4 * capacity;
    return quadrupled < pages / 2 ? quadrupled : Math.max(2 * capacity, 2 * pages + FIRST);
  }
}
