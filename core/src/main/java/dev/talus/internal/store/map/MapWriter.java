package dev.talus.internal.store.map;

import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Writes the slots of one file: their pages, their rows and their keys in Chronicle's index. */
final class MapWriter implements AutoCloseable {
  private static final int BLOCK_BYTES = 4096;
  private static final byte[] ZEROS = new byte[16 * BLOCK_BYTES];

  final MapFile file;

  private final Folder folder;
  private final MapShape shape;
  private final OutputFile out;
  private @Nullable ChronicleIndex index;

  MapWriter(Folder folder, MapFile file) {
    this.folder = folder;
    this.shape = file.shape();
    this.out = folder.write(shape.name());
    this.file = file.retain();
  }

  /**
   * Turns an empty file into a map that follows another, or none. Its first slot has no page, and
   * is taken to learn from Chronicle where the slots start. Nothing is fsynced.
   */
  static MapWriter create(Folder folder, int number, int capacity, @Nullable MapShape previous) {
    int first = previous == null ? 0 : previous.endSlot();
    MapShape shape = ChronicleIndex.create(folder, number, capacity, first);
    try (OutputFile out = folder.write(shape.name())) {
      folder.shareLikeControl(shape.name());
      // Fills the holes of the index, where a full disk would fault a mapping even on reading.
      out.write(0, folder.input(shape.name()).read(Math.toIntExact(shape.firstValueOffset())));
      writeZeros(out, shape.rowOffset(first), shape.linkOffset());
      out.write(shape.rowOffset(first), Row.unused(first, Row.keyWithoutPage(first)).encode());
      out.write(shape.counterOffset(), ChangeCounter.first(folder.keys().inode(shape.name())));
      if (previous != null) {
        out.write(shape.linkOffset(), previous.toLink());
      }
    }
    MapFile file = new MapFile(folder, shape);
    try {
      return new MapWriter(folder, file);
    } finally {
      file.release();
    }
  }

  private static void writeZeros(OutputFile out, long from, long to) {
    for (long at = from; at < to; at += ZEROS.length) {
      out.write(at, ZEROS, 0, (int) Math.min(ZEROS.length, to - at));
    }
  }

  /** Comes before an edit's first write to the file's pages. */
  void countChange(long revision) {
    out.write(shape.counterOffset(), file.counter().next(revision));
  }

  /** Takes milliseconds the first time. */
  ChronicleIndex index() {
    if (index == null) {
      file.checkHeader();
      index = ChronicleIndex.open(folder, shape);
    }
    return index;
  }

  /** Makes the index hold exactly the file's slots before one. */
  void rebuildIndex(int endSlot) {
    ChronicleIndex chronicle = index();
    writeZeros(out, shape.indexOffset(), shape.entryOffset(shape.firstSlot()));
    for (int slot = shape.firstSlot(); slot < Math.min(endSlot, shape.endSlot()); slot++) {
      // After a power cut, an unused row may still have the key that a lost edit gave it.
      long key = file.key(slot);
      insert(slot, chronicle.contains(key) ? Row.keyWithoutPage(slot) : key);
    }
  }

  /** Fills the slot that the index hands out next, and says in its row that it is unused. */
  Row add(int slot, long key, byte[] page) {
    // Written before Chronicle touches the slot, so that a full disk is an ordinary write error.
    out.write(shape.entryOffset(slot), ZEROS, 0, MapShape.ENTRY_HEADER_BYTES);
    replace(slot, page);
    insert(slot, key);
    Row row = Row.unused(slot, key);
    write(row);
    return row;
  }

  private void insert(int slot, long key) {
    if (index().insert(key) != shape.valueOffset(slot)) {
      throw Failures.damaged(file.path(), "its index misplaced slot " + slot);
    }
  }

  /** Makes a slot hold a page, writing only the blocks that differ from a copy of what it holds. */
  void overwrite(int slot, MemorySegment present, byte[] page) {
    MemorySegment wanted = MemorySegment.ofArray(page);
    long start = shape.valueOffset(slot);
    int runStart = 0;
    for (int from = 0, to; from < page.length; from = to) {
      to = Math.min(page.length, from + BLOCK_BYTES - Math.floorMod(start + from, BLOCK_BYTES));
      if (MemorySegment.mismatch(wanted, from, to, present, from, to) < 0) {
        writeRun(start, page, runStart, from);
        runStart = to;
      }
    }
    writeRun(start, page, runStart, page.length);
  }

  private void writeRun(long start, byte[] page, int from, int to) {
    if (from < to) {
      out.write(start + from, page, from, to - from);
    }
  }

  void replace(int slot, byte[] page) {
    out.write(shape.valueOffset(slot), page);
  }

  void write(Row row) {
    out.write(shape.rowOffset(row.slot()), row.encode());
  }

  void fsync() {
    out.fsync();
  }

  @Override
  public void close() {
    try (out;
        ChronicleIndex _ = index) {
      file.release();
    }
  }
}
