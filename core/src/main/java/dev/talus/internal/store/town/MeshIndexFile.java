package dev.talus.internal.store.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Box;
import dev.talus.internal.index.MeshIndex;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/**
 * The stored index of a mesh, little-endian. Each section has a checksum of its own, so a query
 * reads and checks only what it needs.
 *
 * <pre>
 * int32 CRC-32C of the rest of the header, int32 length of the header, int32 index version
 * the mesh's SHA-256, int32 parts, 6 doubles for each part's box
 * int32 sections; each section's int64 offset, int32 length and int32 CRC-32C
 * the sections, as {@link MeshIndex#encode} gives them
 * </pre>
 */
final class MeshIndexFile {
  /** A reader builds the index itself if the file has another. */
  private static final int VERSION = 1;

  private static final int START_BYTES = 12;
  private static final int HASH_BYTES = 32;
  private static final int ENTRY_BYTES = 16;

  /** Far above the header of the largest mesh. */
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final Folder folder;
  private final String name;
  private final ByteBuffer entries;

  final List<Box> parts;
  final int sections;

  /**
   * Reads the header. It fails as damaged for anything but a whole index of this mesh. One of
   * another version is no damage, and has no parts and no sections.
   */
  MeshIndexFile(Folder folder, String hash) {
    this.folder = folder;
    name = FileNames.meshIndex(hash);
    int length = wrap(folder.input(name).read(0, START_BYTES)).getInt(Integer.BYTES);
    require(length > START_BYTES + HASH_BYTES && length <= MAX_HEADER_BYTES);
    byte[] header = folder.input(name).read(0, length);
    ByteBuffer in = wrap(header);
    require(in.getInt() == checksum(header) && in.getInt() == length);
    if (in.getInt() != VERSION) {
      parts = List.of();
      sections = 0;
      entries = in;
      return;
    }
    byte[] stored = new byte[HASH_BYTES];
    in.get(stored);
    require(HexFormat.of().formatHex(stored).equals(hash));
    parts = TownFile.boxes(in);
    sections = in.getInt();
    entries = in.slice().order(LITTLE_ENDIAN);
  }

  byte[] section(int number) {
    int at = ENTRY_BYTES * number;
    byte[] bytes = folder.input(name).read(entries.getLong(at), entries.getInt(at + Long.BYTES));
    require(
        Checksums.crc32c(bytes, 0, bytes.length)
            == entries.getInt(at + Long.BYTES + Integer.BYTES));
    return bytes;
  }

  /** Compares every section with its checksum. */
  MeshIndexFile verify() {
    for (int number = 0; number < sections; number++) {
      var _ = section(number);
    }
    return this;
  }

  private void require(boolean whole) {
    if (!whole) {
      throw Failures.damaged(
          folder.path(name), "it fails its checksum; compacting writes it again");
    }
  }

  /** Builds and writes one section after another, with face grids for placements of some scale. */
  static void write(OutputFile out, String hash, MeshIndex index, double scale) {
    int length =
        START_BYTES
            + HASH_BYTES
            + TownFile.bytes(index.bounds())
            + Integer.BYTES
            + ENTRY_BYTES * index.sections();
    byte[] bytes = new byte[length];
    ByteBuffer header =
        wrap(bytes)
            .position(Integer.BYTES)
            .putInt(length)
            .putInt(VERSION)
            .put(HexFormat.of().parseHex(hash));
    TownFile.put(header, index.bounds());
    header.putInt(index.sections());
    long offset = length;
    for (int number = 0; number < index.sections(); number++) {
      byte[] section = index.encode(number, scale);
      out.write(offset, section);
      header
          .putLong(offset)
          .putInt(section.length)
          .putInt(Checksums.crc32c(section, 0, section.length));
      offset += section.length;
    }
    header.putInt(0, checksum(bytes));
    out.write(0, bytes);
  }

  private static int checksum(byte[] header) {
    return Checksums.crc32c(header, Integer.BYTES, header.length - Integer.BYTES);
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
