package dev.talus.internal.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The record that makes a revision exist, little-endian.
 *
 * <pre>
 *  0  int32 CRC-32C of the rest of the record
 *  4  int32 length of the record
 *  8  int64 revision
 * 16  int32 generation, capacity, index offset; int64 first value offset; int32 header checksum
 * 40  int32 slots, int32 index checksum, int64 digest, int64 ring end
 * 64  int64 revision that wrote the town's file, int32 that file's checksum
 * 76  int64 revision that last changed the properties
 * 84  properties by name: uint16 length and UTF-8 bytes of the name, then of the value
 * </pre>
 *
 * @param slots how many slots are in use; later rows of the table mean nothing
 * @param indexChecksum CRC-32C of Chronicle's index when it holds exactly those slots
 * @param digest of the page directory, by which a reader knows that it has missed no row
 * @param ringEnd how many slots have ever been announced in the ring
 */
record Commit(
    long revision,
    MapShape shape,
    int slots,
    int indexChecksum,
    long digest,
    long ringEnd,
    TownName town,
    long propertiesRevision,
    SortedMap<String, String> properties) {

  static final int MAX_BYTES = 32 * 1024;
  static final int MAX_PROPERTY_BYTES = 32_000;

  private static final int LENGTH_OFFSET = 4;
  private static final int REVISION_OFFSET = 8;
  private static final int FIXED_BYTES = 84;

  Commit {
    properties = Collections.unmodifiableSortedMap(new TreeMap<>(properties));
  }

  static int propertyBytes(Map<String, String> properties) {
    return properties.entrySet().stream()
        .mapToInt(entry -> textBytes(entry.getKey()) + textBytes(entry.getValue()))
        .sum();
  }

  private static int textBytes(String text) {
    return Character.BYTES + text.getBytes(UTF_8).length;
  }

  byte[] encode() {
    int length = FIXED_BYTES + propertyBytes(properties);
    ByteBuffer out = ByteBuffer.allocate(length).order(LITTLE_ENDIAN).position(LENGTH_OFFSET);
    out.putInt(length).putLong(revision);
    out.putInt(shape.generation()).putInt(shape.capacity()).putInt(shape.indexOffset());
    out.putLong(shape.firstValueOffset()).putInt(shape.headerChecksum());
    out.putInt(slots).putInt(indexChecksum).putLong(digest).putLong(ringEnd);
    out.putLong(town.revision()).putInt(town.checksum()).putLong(propertiesRevision);
    properties.forEach((name, value) -> putText(putText(out, name), value));
    return out.putInt(0, checksum(out.array())).array();
  }

  /** Returns null for a record that is torn, damaged or being written. */
  static @Nullable Commit decode(MemorySegment record) {
    int length = record.get(PageLayout.INT, LENGTH_OFFSET);
    if (length < FIXED_BYTES || length > MAX_BYTES) {
      return null;
    }
    byte[] bytes = record.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE);
    ByteBuffer in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    if (in.getInt() != checksum(bytes)) {
      return null;
    }
    long revision = in.position(REVISION_OFFSET).getLong();
    MapShape shape = new MapShape(in.getInt(), in.getInt(), in.getInt(), in.getLong(), in.getInt());
    return new Commit(
        revision,
        shape,
        in.getInt(),
        in.getInt(),
        in.getLong(),
        in.getLong(),
        new TownName(in.getLong(), in.getInt()),
        in.getLong(),
        getProperties(in));
  }

  private static int checksum(byte[] record) {
    return Mappings.checksum(record, LENGTH_OFFSET, record.length - LENGTH_OFFSET);
  }

  private static SortedMap<String, String> getProperties(ByteBuffer in) {
    SortedMap<String, String> properties = new TreeMap<>();
    while (in.hasRemaining()) {
      properties.put(getText(in), getText(in));
    }
    return properties;
  }

  private static ByteBuffer putText(ByteBuffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return out.putChar((char) bytes.length).put(bytes);
  }

  private static String getText(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
