package dev.talus.internal.store;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One file of pages and their table, mapped for reading until the last user lets go. */
final class Generation {
  private static final int CHUNK_BYTES = 8192;

  private final Folder folder;
  private final String name;
  private final Object fileKey;
  private final File mapFile;
  private final MapShape shape;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment map;
  private final MemorySegment pages;
  private final MemorySegment table;
  private final AtomicInteger users = new AtomicInteger(1);
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private final CRC32C crc = new CRC32C();

  Generation(Folder folder, MapShape shape) {
    this.folder = folder;
    this.name = FileNames.generation(shape.generation());
    this.fileKey = folder.key(name);
    this.mapFile = folder.path(name).toFile();
    this.shape = shape;
    try {
      map = folder.map(name, shape.fileBytes(), arena);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
    pages = map.asSlice(shape.firstValueOffset());
    table = map.asSlice(shape.rowOffset(0));
  }

  MapShape shape() {
    return shape;
  }

  Path mapPath() {
    return mapFile.toPath();
  }

  /** The mapping from the page in slot 0 on. */
  MemorySegment pages() {
    return pages;
  }

  MemorySegment page(int slot) {
    return pages.asSlice((long) slot * PageLayout.STRIDE, PageLayout.BYTES);
  }

  @Nullable Row row(int slot) {
    return Row.decode(table, slot);
  }

  /** The key of a slot, or a stand-in if its row is torn. */
  long key(int slot) {
    Row row = row(slot);
    return row == null ? Row.keyWithoutPage(slot) : row.key();
  }

  boolean matchesChecksum(int slot) {
    Row row = row(slot);
    return row != null && row.checksum() == checksum(shape.valueOffset(slot), PageLayout.BYTES);
  }

  void checkHeader() {
    if (checksum(0, shape.indexOffset()) != shape.headerChecksum()) {
      throw Failures.damaged(
          mapPath(), "its header fails its checksum; compacting writes a new one");
    }
  }

  /**
   * Reading a mapping beyond its file's end is a fault in the JVM, so this comes before reading
   * anything new. A file that is gone was deleted after growth, and stays whole while it is mapped.
   */
  void checkLength() {
    // By path first, because that allocates nothing. The path may lead to another world's file.
    if (mapFile.length() < map.byteSize() && mapFile.exists()) {
      BasicFileAttributes own = folder.attributes(name);
      if (own != null && folder.key(name).equals(fileKey)) {
        Failures.requireLength(mapPath(), own.size(), map.byteSize());
      }
    }
  }

  /** A writer must not write one file and read another. */
  void requireSameFile() {
    folder.requireSame(name, fileKey);
  }

  /** Whether the table still has every row that a revision reads, as that revision knew it. */
  boolean holds(Commit commit, PageDirectory directory, int pageCount) {
    long digest = 0;
    for (int slot = Row.BLANK_SLOT + 1; slot < commit.slots(); slot++) {
      digest += Row.termIfRead(table, slot, directory, pageCount);
    }
    return digest == commit.digest();
  }

  int indexChecksum() {
    return checksum(shape.indexOffset(), shape.entryOffset(0) - shape.indexOffset());
  }

  /** Sums a copy, since a fault inside the JVM's checksum routine would end the process. */
  private synchronized int checksum(long offset, long length) {
    crc.reset();
    for (long done = 0; done < length; done += CHUNK_BYTES) {
      int bytes = (int) Math.min(CHUNK_BYTES, length - done);
      MemorySegment.copy(map, ValueLayout.JAVA_BYTE, offset + done, chunk, 0, bytes);
      crc.update(chunk, 0, bytes);
    }
    return (int) crc.getValue();
  }

  Generation retain() {
    users.incrementAndGet();
    return this;
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      arena.close();
    }
  }
}
