package dev.talus.internal.store.control;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.StoredText;
import dev.talus.internal.store.map.MapShape;
import dev.talus.internal.store.town.TownName;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The record that makes a revision exist, little-endian. Every later format keeps the first 20
 * bytes, so that a process that already has a world open notices an upgrade.
 *
 * <pre>
 *  0  int32 CRC-32C of the rest of the record
 *  4  int32 length of the record
 *  8  int64 serial number; in format 1 and in a published record, the revision
 * 16  int32 format version
 * 20  int32 last page file's number, capacity, index offset; int64 first value offset; int32 header checksum
 * 44  int32 slots, int32 index checksum
 * 52  int32 checksum of the town's file, int64 revision that wrote that file
 * 64  int64 digest, int64 ring end
 * 80  int64 revision that last changed the properties
 * 88  int64 revision, int32 last page file's first slot, {@link Numbering}; none in format 1
 *     properties by name: the name, then the value, each as a {@link StoredText}
 * </pre>
 *
 * @param slots how many slots are in use; later rows of the table mean nothing
 * @param indexChecksum CRC-32C of the last file's index when it holds exactly those slots
 * @param digest of the rows that the revision reads, by which a reader knows that it missed none
 * @param ringEnd how many slots have ever been announced in the ring
 */
public record Commit(
    long revision,
    MapShape shape,
    int slots,
    int indexChecksum,
    TownName town,
    long digest,
    long ringEnd,
    long propertiesRevision,
    Numbering numbering,
    SortedMap<String, String> properties) {

  static final int MAX_BYTES = 32 * 1024;
  public static final int MAX_PROPERTY_BYTES = 32_000;

  private static final int LENGTH_OFFSET = 4;
  private static final int SERIAL_OFFSET = 8;
  private static final int VERSION_OFFSET = 16;
  private static final int LASTING_BYTES = 20;
  private static final int REVISION_OFFSET = 88;
  private static final int FIRST_SLOT_OFFSET = 96;
  private static final int FIXED_BYTES = 100;

  public Commit {
    properties = Collections.unmodifiableSortedMap(new TreeMap<>(properties));
  }

  public static int propertyBytes(Map<String, String> properties) {
    return properties.entrySet().stream()
        .mapToInt(entry -> StoredText.bytes(entry.getKey()) + StoredText.bytes(entry.getValue()))
        .sum();
  }

  public Commit with(Numbering other) {
    return new Commit(
        revision,
        shape,
        slots,
        indexChecksum,
        town,
        digest,
        ringEnd,
        propertiesRevision,
        other,
        properties);
  }

  /** A later revision with the same content. */
  public Commit renumbered(long later, int newIndexChecksum) {
    return new Commit(
        later,
        shape,
        slots,
        newIndexChecksum,
        town,
        digest,
        ringEnd,
        propertiesRevision,
        numbering,
        properties);
  }

  /** What the record at an offset says, whether or not it is whole. */
  static long peekSerial(MemorySegment control, long at) {
    return control.get(PageLayout.LONG, at + SERIAL_OFFSET);
  }

  /** Likewise. */
  static long peekRevision(MemorySegment control, long at) {
    boolean formatOne = control.get(PageLayout.INT, at + VERSION_OFFSET) == 1;
    return control.get(PageLayout.LONG, at + (formatOne ? SERIAL_OFFSET : REVISION_OFFSET));
  }

  byte[] encode(long serial) {
    int length = FIXED_BYTES + numbering.bytes() + propertyBytes(properties);
    ByteBuffer out = ByteBuffer.allocate(length).order(LITTLE_ENDIAN).position(LENGTH_OFFSET);
    out.putInt(length).putLong(serial).putInt(WorldHeader.VERSION);
    shape.put(out);
    out.putInt(slots).putInt(indexChecksum).putInt(town.checksum()).putLong(town.revision());
    out.putLong(digest).putLong(ringEnd).putLong(propertiesRevision);
    numbering.put(out.putLong(revision).putInt(shape.firstSlot()));
    properties.forEach((name, value) -> StoredText.put(StoredText.put(out, name), value));
    return out.putInt(0, checksum(out.array())).array();
  }

  /** The bytes of a record of any format that has passed its checksum. */
  static final class Whole {
    private final ByteBuffer in;

    private Whole(ByteBuffer in) {
      this.in = in;
    }

    /** Returns null for a record that is torn, damaged or being written. */
    static @Nullable Whole of(MemorySegment record) {
      int length = record.get(PageLayout.INT, LENGTH_OFFSET);
      if (length < LASTING_BYTES || length > MAX_BYTES) {
        return null;
      }
      byte[] bytes = record.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE);
      ByteBuffer in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
      return in.getInt() == Commit.checksum(bytes) ? new Whole(in) : null;
    }

    int checksum() {
      return in.getInt(0);
    }

    long serial() {
      return in.getLong(SERIAL_OFFSET);
    }

    boolean isFormatOne() {
      return in.getInt(VERSION_OFFSET) == 1;
    }

    byte[] bytes() {
      byte[] copy = new byte[in.capacity()];
      in.get(0, copy);
      return copy;
    }

    void requireKnownFormat(Path file) {
      WorldHeader.requireKnown(in.getInt(VERSION_OFFSET), file);
    }

    Commit decode(Path file) {
      requireKnownFormat(file);
      in.position(LASTING_BYTES);
      return new Commit(
          isFormatOne() ? serial() : in.getLong(REVISION_OFFSET),
          MapShape.get(in, isFormatOne() ? 0 : in.getInt(FIRST_SLOT_OFFSET)),
          in.getInt(),
          in.getInt(),
          new TownName(in.getInt(), in.getLong()),
          in.getLong(),
          in.getLong(),
          in.getLong(),
          isFormatOne() ? Numbering.UNBROKEN : Numbering.get(in.position(FIXED_BYTES)),
          properties());
    }

    private SortedMap<String, String> properties() {
      SortedMap<String, String> properties = new TreeMap<>();
      while (in.hasRemaining()) {
        properties.put(StoredText.get(in), StoredText.get(in));
      }
      return properties;
    }
  }

  private static int checksum(byte[] record) {
    return Checksums.crc32c(record, LENGTH_OFFSET, record.length - LENGTH_OFFSET);
  }
}
