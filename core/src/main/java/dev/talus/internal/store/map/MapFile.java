package dev.talus.internal.store.map;

import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.Mapping;
import dev.talus.internal.store.file.QuickStat;
import dev.talus.internal.store.file.TruncationMark;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One file of pages and their table, mapped for reading until the last user lets go. */
public final class MapFile {
  private static final int CHUNK_BYTES = 8192;

  private final Folder folder;
  private final String name;
  private final Object fileKey;
  private final @Nullable QuickStat quickStat;
  private final MapShape shape;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment map;
  private final Mapping mapping;
  private final ChangeCounter counter;
  private final MemorySegment endWord;
  private final long endAtMapping;
  private final AtomicInteger users = new AtomicInteger(1);
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private final CRC32C crc = new CRC32C();
  private volatile boolean retired;

  MapFile(Folder folder, MapShape shape) {
    this.folder = folder;
    this.name = shape.name();
    this.fileKey = folder.keys().of(name);
    this.quickStat = QuickStat.of(folder, name);
    this.shape = shape;
    long inode;
    try {
      mapping = Mapping.of(folder, name, shape.fileBytes(), arena);
      // The first row never changes, and like the whole table it lies after the pages.
      endWord =
          Memory.ALL == null
              ? mapping.mapped().asSlice(shape.rowOffset(shape.firstSlot()) + Row.CHECK_OFFSET)
              : TruncationMark.lay(folder, name, shape.fileBytes(), arena);
      // After mapping, since an overlay file system may renumber a file that it copies up.
      inode = folder.keys().inode(name);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
    map = mapping.bytes();
    counter =
        new ChangeCounter(
            mapping.mapped().asSlice(shape.counterOffset(), ChangeCounter.BYTES), inode);
    endAtMapping = endWord.get(PageLayout.LONG, 0);
  }

  public MapShape shape() {
    return shape;
  }

  public Path path() {
    return folder.path(name);
  }

  /** The shape of the file before this one, which must not be the first. */
  MapShape previous() {
    MapShape linked =
        MapShape.ofLink(
            map.asSlice(shape.linkOffset(), MapShape.LINK_BYTES).toArray(ValueLayout.JAVA_BYTE));
    if (linked == null || linked.endSlot() != shape.firstSlot()) {
      throw Failures.damaged(path(), "its link to the file before fails its checksum");
    }
    return linked;
  }

  /** The mapping from the page in the first slot on. */
  MemorySegment pages() {
    return mapping.mapped().asSlice(shape.firstValueOffset());
  }

  public MemorySegment page(int slot) {
    return map.asSlice(shape.valueOffset(slot), PageLayout.BYTES);
  }

  public @Nullable Row row(int slot) {
    return Row.decode(map, shape.rowOffset(slot), slot);
  }

  /** The key of a slot, or a stand-in if its row is torn. */
  long key(int slot) {
    Row row = row(slot);
    return row == null ? Row.keyWithoutPage(slot) : row.key();
  }

  public boolean matchesChecksum(Row row) {
    return row.checksum() == checksum(shape.valueOffset(row.slot()), PageLayout.BYTES);
  }

  public void checkHeader() {
    if (checksum(0, shape.indexOffset()) != shape.headerChecksum()) {
      throw Failures.damaged(path(), "its header fails its checksum; compacting writes a new one");
    }
  }

  /** A file that is gone was deleted by compaction, and stays whole while it is mapped. */
  public void checkLength() {
    BasicFileAttributes now = folder.keys().ifSame(name, fileKey);
    if (now != null) {
      requireLength(now.size());
    }
  }

  private void requireLength(long length) {
    if (length < map.byteSize()
        && length >= shape.firstValueOffset()
        && counter.isOfAnotherFile()) {
      // The file of a smaller world, which is whole.
      throw Failures.replaced(path());
    }
    Failures.requireLength(path(), length, map.byteSize());
  }

  ChangeCounter counter() {
    return counter;
  }

  /** The word of the {@link ChangeCounter} that changes before any page does. */
  MemorySegment changeWord() {
    return counter.timeWord();
  }

  /** A word that is gone while the file is cut short. */
  MemorySegment endWord() {
    return endWord;
  }

  /**
   * Whether no other program has truncated the file or written over it. The argument is that of
   * {@link ChangeCounter#showsOnlyOwnEdits}.
   */
  public boolean hasOnlyOwnEdits(LongPredicate hasBegun) {
    return endWord.get(PageLayout.LONG, 0) == endAtMapping && counter.showsOnlyOwnEdits(hasBegun);
  }

  /** A writer must not write one file and read another, nor read beyond its end. */
  public void requireIntact() {
    if (quickStat == null || !quickStat.isSameFileOfAtLeast(map.byteSize())) {
      requireLength(folder.keys().requireSame(name, fileKey).size());
    }
  }

  /** The sum of the checks of the rows before a slot that a directory points at. */
  long digest(int endSlot, PageDirectory directory, int pageCount) {
    long digest = 0;
    for (int slot = shape.firstSlot(); slot < Math.min(endSlot, shape.endSlot()); slot++) {
      digest += Row.termIfRead(map, shape.rowOffset(slot), slot, directory, pageCount);
    }
    return digest;
  }

  int indexChecksum() {
    long end = shape.entryOffset(shape.firstSlot());
    return checksum(shape.indexOffset(), end - shape.indexOffset());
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

  MapFile retain() {
    users.incrementAndGet();
    return this;
  }

  /**
   * Says that later revisions do not read this mapping.
   *
   * @param obsolete whether they do not read its file either
   */
  void retire(boolean obsolete) {
    retired = true;
    if (obsolete && folder.isOnWindows()) {
      // This mapping kept the writer from deleting the file, and that writer may have ended.
      folder.deleteWhenUnused(name);
    }
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      if (retired && !folder.isOnWindows()) {
        // Whoever unmaps a deleted file last frees its space, which would stall a reader's tick.
        Thread.ofPlatform().daemon().name("talus-unmap").start(arena::close);
      } else {
        arena.close();
      }
    }
  }
}
