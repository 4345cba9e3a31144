package dev.talus.internal.store.map;

import static dev.talus.internal.page.PageLayout.LONG;

import dev.talus.internal.page.Mixer;
import dev.talus.internal.page.PageDirectory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * What the table says about one slot of the map, little-endian.
 *
 * <pre>
 *  0  int64 key: page number in the high half, copy number in the low; negative for no page
 *  8  int64 stamp: the revision that wrote this copy, or -1 if no revision reads it
 * 16  int32 CRC-32C of the copy
 * 20  int32 flags: 1 if the copy has holes
 * 24  int64 check over the slot number and the three words above
 * </pre>
 */
public record Row(int slot, long key, long stamp, int checksum, boolean holes) {
  static final int BYTES = 32;

  /** The slot of the page that stands for every page not written. */
  public static final int BLANK_SLOT = 0;

  private static final long UNUSED = -1;
  private static final int STAMP_OFFSET = 8;
  private static final int CONTENT_OFFSET = 16;
  static final int CHECK_OFFSET = 24;

  public static Row unused(int slot, long key) {
    return new Row(slot, key, UNUSED, 0, false);
  }

  static long key(int page, int copy) {
    return (long) page << Integer.SIZE | copy;
  }

  /** The key of a file's first slot, and of a slot whose own key was lost with a torn row. */
  static long keyWithoutPage(int slot) {
    return -1L - slot;
  }

  public int page() {
    return (int) (key >> Integer.SIZE);
  }

  public boolean hasPage() {
    return key >= 0;
  }

  public boolean isUnused() {
    return stamp == UNUSED;
  }

  public PageDirectory.Change change() {
    return new PageDirectory.Change(page(), slot, holes, stamp, check(slot, key, stamp, content()));
  }

  byte[] encode() {
    byte[] bytes = new byte[BYTES];
    MemorySegment out = MemorySegment.ofArray(bytes);
    out.set(LONG, 0, key);
    out.set(LONG, STAMP_OFFSET, stamp);
    out.set(LONG, CONTENT_OFFSET, content());
    out.set(LONG, CHECK_OFFSET, check(slot, key, stamp, content()));
    return bytes;
  }

  private long content() {
    return Integer.toUnsignedLong(checksum) | (holes ? 1L << Integer.SIZE : 0);
  }

  /** Returns null for a row that is torn, damaged or being written. */
  static @Nullable Row decode(MemorySegment table, long at, int slot) {
    long key = table.get(LONG, at);
    long stamp = table.get(LONG, at + STAMP_OFFSET);
    long content = table.get(LONG, at + CONTENT_OFFSET);
    if (table.get(LONG, at + CHECK_OFFSET) != check(slot, key, stamp, content)) {
      return null;
    }
    return new Row(slot, key, stamp, (int) content, content >>> Integer.SIZE != 0);
  }

  /** A row's part in the digest if a directory points at its slot, else 0. Allocates nothing. */
  static long termIfRead(
      MemorySegment table, long at, int slot, PageDirectory directory, int pageCount) {
    int page = (int) (table.get(LONG, at) >> Integer.SIZE);
    boolean read = page >= 0 && page < pageCount && directory.slot(page) == slot;
    return read ? table.get(LONG, at + CHECK_OFFSET) : 0;
  }

  /** Always odd, so that a row of zeros is invalid. */
  private static long check(int slot, long key, long stamp, long content) {
    return Mixer.mix(Mixer.mix(Mixer.mix(Mixer.mix(slot) ^ key) ^ stamp) ^ content) | 1;
  }
}
