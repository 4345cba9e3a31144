package dev.talus.internal.store.map;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.FileNames;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where things are in one page file: a Chronicle Map, and after it the table, so that one fsync
 * serves both. Readers need nothing else from Chronicle. Slots are numbered straight through the
 * files of a {@link Generation}, and each file but the first ends with a link, which is the shape
 * of the file before it.
 *
 * @param number the one in the file's name
 * @param capacity how many slots the file has room for
 * @param indexOffset where Chronicle's fixed header ends, and its locks and index start
 * @param firstValueOffset where the page in the first slot starts
 * @param headerChecksum CRC-32C of Chronicle's fixed header
 */
public record MapShape(
    int number,
    int capacity,
    int indexOffset,
    long firstValueOffset,
    int headerChecksum,
    int firstSlot) {

  /** Chronicle keeps an entry's key and sizes in these bytes before its value. */
  static final int ENTRY_HEADER_BYTES = PageLayout.STRIDE - PageLayout.BYTES;

  static final int LINK_BYTES = 32;

  /** Chronicle rounds its own length up to the system's mapping size, which is at most this. */
  private static final int TABLE_ALIGNMENT = 65_536;

  public String name() {
    return FileNames.pages(number);
  }

  /** The first slot of the next file. */
  public int endSlot() {
    return firstSlot + capacity;
  }

  long valueOffset(int slot) {
    return firstValueOffset + (long) (slot - firstSlot) * PageLayout.STRIDE;
  }

  long entryOffset(int slot) {
    return valueOffset(slot) - ENTRY_HEADER_BYTES;
  }

  /** In the padding that Chronicle leaves before the first page. */
  long counterOffset() {
    return firstValueOffset - ChangeCounter.BYTES;
  }

  long rowOffset(int slot) {
    return Math.ceilDiv(entryOffset(endSlot()), TABLE_ALIGNMENT) * TABLE_ALIGNMENT
        + (long) (slot - firstSlot) * Row.BYTES;
  }

  long linkOffset() {
    return rowOffset(endSlot());
  }

  long fileBytes() {
    return linkOffset() + (firstSlot == 0 ? 0 : LINK_BYTES);
  }

  /** Writes all but the first slot, which format 1 lacks. */
  public ByteBuffer put(ByteBuffer out) {
    out.putInt(number).putInt(capacity).putInt(indexOffset);
    return out.putLong(firstValueOffset).putInt(headerChecksum);
  }

  public static MapShape get(ByteBuffer in, int firstSlot) {
    return new MapShape(
        in.getInt(), in.getInt(), in.getInt(), in.getLong(), in.getInt(), firstSlot);
  }

  byte[] toLink() {
    byte[] link = new byte[LINK_BYTES];
    ByteBuffer out = ByteBuffer.wrap(link).order(LITTLE_ENDIAN).position(Integer.BYTES);
    put(out.putInt(firstSlot)).putInt(0, linkChecksum(link));
    return link;
  }

  /** Returns null for a link that is damaged. */
  static @Nullable MapShape ofLink(byte[] link) {
    ByteBuffer in = ByteBuffer.wrap(link).order(LITTLE_ENDIAN);
    return in.getInt() == linkChecksum(link) ? get(in, in.getInt()) : null;
  }

  private static int linkChecksum(byte[] link) {
    return Checksums.crc32c(link, Integer.BYTES, LINK_BYTES - Integer.BYTES);
  }
}
