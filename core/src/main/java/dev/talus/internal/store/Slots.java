package dev.talus.internal.store;

import dev.talus.internal.page.PageLayout;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the slots of one generation: their pages, their rows and their keys in Chronicle's index.
 */
final class Slots implements AutoCloseable {
  private static final int BLOCK_BYTES = 4096;
  private static final byte[] ZEROS = new byte[16 * BLOCK_BYTES];

  private final Generation generation;
  private final MapShape shape;
  private final Disk.Output map;
  private final Map<Integer, List<Integer>> slotsOfPage = new HashMap<>();
  private @Nullable ChronicleIndex index;
  private int count;
  private int indexChecksum;
  private boolean inserting;

  /** Takes over one reference to the generation. */
  Slots(Disk disk, Generation generation) throws IOException {
    this.generation = generation;
    this.shape = generation.shape();
    try {
      map = disk.open(generation.mapPath());
    } catch (IOException e) {
      generation.release();
      throw e;
    }
  }

  /** Creates a generation that holds only the blank page. No commit names it yet. */
  static Slots create(Disk disk, WorldFiles files, int number, int capacity, byte[] blank)
      throws IOException {
    Files.deleteIfExists(files.map(number));
    MapShape shape = ChronicleIndex.create(files.map(number), number, capacity);
    try (Disk.Output map = disk.open(files.map(number))) {
      files.shareLikeControl(files.map(number));
      // Fills the holes of the index, where a full disk would fault a mapping even on reading.
      try (InputStream in = Files.newInputStream(files.map(number))) {
        map.write(0, in.readNBytes(Math.toIntExact(shape.firstValueOffset())));
      }
      map.write(shape.valueOffset(Row.BLANK_SLOT), blank);
      writeZeros(map, shape.rowOffset(0), shape.fileBytes());
      int checksum = Mappings.checksum(blank, 0, blank.length);
      Row row = new Row(Row.BLANK_SLOT, Row.keyWithoutPage(Row.BLANK_SLOT), 0, checksum, false);
      map.write(shape.rowOffset(Row.BLANK_SLOT), row.encode());
    }
    Slots slots = new Slots(disk, new Generation(files, shape));
    slots.startTurn(1, slots.generation.indexChecksum());
    return slots;
  }

  private static void writeZeros(Disk.Output out, long from, long to) throws IOException {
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
  void startTurn(int committedCount, int committedIndexChecksum) {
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
        .filter(Objects::nonNull)
        .toList();
  }

  /** Adds an entry for a page, whose row says that it is unused. */
  Row addCopy(int page, byte[] content) throws IOException {
    int copy = copies(page).stream().mapToInt(row -> (int) row.key() + 1).max().orElse(0);
    // The index still knows a copy whose row was torn.
    while (trustedIndex().contains(Row.key(page, copy))) {
      copy++;
    }
    return add(Row.key(page, copy), content);
  }

  private Row add(long key, byte[] page) throws IOException {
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
  private ChronicleIndex trustedIndex() throws IOException {
    if (index == null) {
      generation.checkHeader();
      index = ChronicleIndex.open(generation.mapPath(), shape);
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

  private void insert(ChronicleIndex chronicle, int slot, long key) throws IOException {
    if (chronicle.insert(key) != shape.valueOffset(slot)) {
      throw StoreException.damaged(generation.mapPath(), "its index misplaced slot " + slot);
    }
  }

  /** The checksum for the commit record. */
  int indexChecksum() {
    return inserting ? generation.indexChecksum() : indexChecksum;
  }

  /** Makes a slot hold a page, writing only the blocks of the file that differ. */
  void overwrite(int slot, byte[] page) throws IOException {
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

  void replace(int slot, byte[] page) throws IOException {
    map.write(shape.valueOffset(slot), page);
  }

  private void writeRun(long start, byte[] page, int from, int to) throws IOException {
    if (from < to) {
      map.write(start + from, page, from, to - from);
    }
  }

  void write(Row row) throws IOException {
    map.write(shape.rowOffset(row.slot()), row.encode());
  }

  /** Makes the copies durable, and the rows that stamp them. */
  void stampAndForce(Collection<Row> rows) throws IOException {
    for (Row row : rows) {
      write(row);
    }
    map.force();
  }

  /** Marks the copies that an edit stamped and never committed as unused. */
  void invalidateAbove(long revision) throws IOException {
    for (int slot = 0; slot < count; slot++) {
      Row row = generation.row(slot);
      if (row != null && row.stamp() > revision) {
        write(Row.unused(slot, row.key()));
      }
    }
    // Also if there was none: a writer may have died between doing this and forcing it.
    map.force();
  }

  /** Creates the next generation, in which every slot keeps its number, bytes and checksum. */
  Slots grow(Disk disk, WorldFiles files, int capacity) throws IOException {
    byte[] page = generation.page(Row.BLANK_SLOT).toArray(ValueLayout.JAVA_BYTE);
    Slots grown = create(disk, files, shape.generation() + 1, capacity, page);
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
    } catch (IOException | RuntimeException e) {
      grown.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try (map;
        ChronicleIndex _ = index) {
      generation.release();
    }
  }
}
