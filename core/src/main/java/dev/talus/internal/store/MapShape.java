package dev.talus.internal.store;

import dev.talus.internal.page.PageLayout;

/**
 * Where things are in one generation's file: a Chronicle Map, and after it the table, so that one
 * fsync serves both. Readers need nothing else from Chronicle.
 *
 * @param capacity how many slots the file has room for
 * @param indexOffset where Chronicle's fixed header ends, and its locks and index start
 * @param firstValueOffset where the page in slot 0 starts
 * @param headerChecksum CRC-32C of Chronicle's fixed header
 */
record MapShape(
    int generation, int capacity, int indexOffset, long firstValueOffset, int headerChecksum) {

  /** Chronicle keeps an entry's key and sizes in these bytes before its value. */
  static final int ENTRY_HEADER_BYTES = PageLayout.STRIDE - PageLayout.BYTES;

  /** Chronicle rounds its own length up to the system's mapping size, which is at most this. */
  private static final int TABLE_ALIGNMENT = 65_536;

  long valueOffset(int slot) {
    return firstValueOffset + (long) slot * PageLayout.STRIDE;
  }

  long entryOffset(int slot) {
    return valueOffset(slot) - ENTRY_HEADER_BYTES;
  }

  long rowOffset(int slot) {
    return Math.ceilDiv(entryOffset(capacity), TABLE_ALIGNMENT) * TABLE_ALIGNMENT
        + (long) slot * Row.BYTES;
  }

  long fileBytes() {
    return rowOffset(capacity);
  }
}
