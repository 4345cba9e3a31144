package dev.talus.internal.store;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the slots of one generation: their pages, their rows and their keys in Chronicle's index.
 */
final class Slots implements AutoCloseable {
  private static final int BLOCK_BYTES = 4096;
  private static final byte[] ZEROS = new byte[16 * BLOCK_BYTES];

  private final Folder folder;
  private final Generation generation;
  private final MapShape shape;
  private final OutputFile map;
  private final Map<Integer, List<Integer>> slotsOfPage = new HashMap<>();
  private @Nullable ChronicleIndex index;
  private int count;
  private int indexChecksum;
  private boolean inserting;

  /** Takes over one reference to the generation. */
  Slots(Folder folder, Generation generation) {
    this.folder = folder;
    this.generation = generation;
    this.shape = generation.shape();
    try {
      map = folder.write(FileNames.generation(shape.generation()));
    } catch (RuntimeException e) {
      generation.release();
      throw e;
    }
  }

  /** Creates a generation that holds only the blank page. No commit names it yet. */
  static Slots create(Folder folder, int number, int capacity, byte[] blank) {
    MapShape shape = ChronicleIndex.create(folder, number, capacity);
    String name = FileNames.generation(number);
    try (OutputFile map = folder.write(name)) {
      folder.shareLikeControl(name);
      // Fills the holes of the index, where a full disk would fault a mapping even on reading.
      map.write(0, folder.read(name, Math.toIntExact(shape.firstValueOffset())));
      map.write(shape.valueOffset(Row.BLANK_SLOT), blank);
      writeZeros(map, shape.rowOffset(0), shape.fileBytes());
      int checksum = Checksums.crc32c(blank, 0, blank.length);
      Row row = new Row(Row.BLANK_SLOT, Row.keyWithoutPage(Row.BLANK_SLOT), 0, checksum, false);
      map.write(shape.rowOffset(Row.BLANK_SLOT), row.encode());
    }
    Slots slots = new Slots(folder, new Generation(folder, shape));
    slots.startEdit(1, slots.generation.indexChecksum());
    return slots;
  }

  private static void writeZeros(OutputFile out, long from, long to) {
    for (long at = from; at < to; at += ZEROS.length) {
      out.write(at, ZEROS, 0, (int) Math.min(ZEROS.length, to - at));
    }
  }

  Generation generation() {
    return generation;
  }

  int count() {
    return count;
  }

  /** Catches up with the slots that other processes have added. */
  void startEdit(int committedCount, int committedIndexChecksum) {
    for (; count < committedCount; count++) {
      remember(count, generation.key(count));
    }
    indexChecksum = committedIndexChecksum;
    inserting = false;
  }

  private void remember(int slot, long key) {
    Row row = Row.unused(slot, key);
    if (row.hasPage()) {
      slotsOfPage.computeIfAbsent(row.page(), _ -> new ArrayList<>(2)).add(slot);
    }
  }

  /** The whole rows of a page's copies. */
  List<Row> copies(int page) {
    return slotsOfPage.getOrDefault(page, List.of()).stream()
        .map(generation::row)
        .filter(row -> row != null && row.page() == page)
        .toList();
  }

  /** Adds an entry for a page, whose row says that it is unused. */
  Row addCopy(int page, byte[] content) {
    int copy = copies(page).stream().mapToInt(row -> (int) row.key() + 1).max().orElse(0);
    // The index still knows a copy whose row was torn.
    while (trustedIndex().contains(Row.key(page, copy))) {
      copy++;
    }
    return add(Row.key(page, copy), content);
  }

  private Row add(long key, byte[] page) {
    ChronicleIndex chronicle = trustedIndex();
    // Written before Chronicle touches the slot, so that a full disk is an ordinary write error.
    map.write(shape.entryOffset(count), ZEROS, 0, MapShape.ENTRY_HEADER_BYTES);
    map.write(shape.valueOffset(count), page);
    insert(chronicle, count, key);
    Row row = Row.unused(count, key);
    write(row);
    remember(count++, key);
    return row;
  }

  /**
   * An edit that did not commit can leave the index ahead of the table, torn, or locked for ever,
   * and Chronicle would then hand out a slot that is in use. The checksum shows all of these.
   */
  private ChronicleIndex trustedIndex() {
    if (index == null) {
      generation.checkHeader();
      index = ChronicleIndex.open(folder, shape);
    }
    if (!inserting && generation.indexChecksum() != indexChecksum) {
      writeZeros(map, shape.indexOffset(), shape.entryOffset(0));
      for (int slot = 0; slot < count; slot++) {
        insert(index, slot, generation.key(slot));
      }
    }
    inserting = true;
    return index;
  }

  private void insert(ChronicleIndex chronicle, int slot, long key) {
    if (chronicle.insert(key) != shape.valueOffset(slot)) {
      throw Failures.damaged(generation.mapPath(), "its index misplaced slot " + slot);
    }
  }

  /** The checksum for the commit record. */
  int indexChecksum() {
    return inserting ? generation.indexChecksum() : indexChecksum;
  }

  /** Makes a slot hold a page, writing only the blocks of the file that differ. */
  void overwrite(int slot, byte[] page) {
    MemorySegment wanted = MemorySegment.ofArray(page);
    MemorySegment present = generation.page(slot);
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

  void replace(int slot, byte[] page) {
    map.write(shape.valueOffset(slot), page);
  }

  private void writeRun(long start, byte[] page, int from, int to) {
    if (from < to) {
      map.write(start + from, page, from, to - from);
    }
  }

  void write(Row row) {
    map.write(shape.rowOffset(row.slot()), row.encode());
  }

  /** Makes the copies durable, and the rows that stamp them. */
  void stampAndFsync(Collection<Row> rows) {
    for (Row row : rows) {
      write(row);
    }
    map.fsync();
  }

  /** Marks the copies that an edit stamped and never committed as unused. */
  void invalidateAbove(long revision) {
    for (int slot = 0; slot < count; slot++) {
      Row row = generation.row(slot);
      if (row != null && row.stamp() > revision) {
        write(Row.unused(slot, row.key()));
      }
    }
    // Also if there was none: a writer may have died between doing this and its fsync.
    map.fsync();
  }

  /** Creates the next generation, in which every slot keeps its number, bytes and checksum. */
  Slots grow(int capacity) {
    byte[] page = generation.page(Row.BLANK_SLOT).toArray(ValueLayout.JAVA_BYTE);
    Slots grown = create(folder, shape.generation() + 1, capacity, page);
    try {
      for (int slot = Row.BLANK_SLOT + 1; slot < count; slot++) {
        MemorySegment.copy(
            generation.page(slot), ValueLayout.JAVA_BYTE, 0, page, 0, PageLayout.BYTES);
        grown.add(generation.key(slot), page);
        Row row = generation.row(slot);
        if (row != null) {
          grown.write(row);
        }
      }
      return grown;
    } catch (RuntimeException e) {
      grown.close();
      throw e;
    }
  }

  @Override
  public void close() {
    try (map;
        ChronicleIndex _ = index) {
      generation.release();
    }
  }
}
