package dev.talus.internal.store.map;

import dev.talus.WorldException;
import dev.talus.internal.page.PageCopy;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Folder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the slots of one generation, and adds a file to it when they run out. */
public final class Slots implements AutoCloseable {
  private final Folder folder;
  private final NewFiles newFiles;
  private final Map<MapShape, MapWriter> writers = new HashMap<>();
  private final Map<Integer, List<Integer>> slotsOfPage = new HashMap<>();

  /** The files that this edit has found intact. It looks only at those that it touches. */
  private final Set<MapFile> intact = new HashSet<>();

  private final Set<MapWriter> written = new LinkedHashSet<>();

  /** The files whose {@link ChangeCounter} covers the next pages that are written. */
  private final Set<MapWriter> counted = new HashSet<>();

  private final PageCopy present = new PageCopy();
  private Generation generation;
  private int count;
  private int indexChecksum;
  private boolean inserting;

  /** The one that the edit makes, or 0 while nothing that a reader has mapped can change. */
  private long revision;

  /** Takes over one reference to the generation. */
  public Slots(Folder folder, NewFiles newFiles, Generation generation) {
    this.folder = folder;
    this.newFiles = newFiles;
    this.generation = generation;
  }

  /** Creates a generation that holds only the blank page. No commit names it yet. */
  public static Slots create(
      Folder folder, NewFiles newFiles, int afterNumber, int capacity, byte[] blank) {
    MapWriter first = newFiles.first(afterNumber, capacity);
    Slots slots = new Slots(folder, newFiles, new Generation(List.of(first.file.retain())));
    slots.adopt(first);
    try {
      int checksum = Checksums.crc32c(blank, 0, blank.length);
      first.replace(Row.BLANK_SLOT, blank);
      first.write(new Row(Row.BLANK_SLOT, Row.keyWithoutPage(Row.BLANK_SLOT), 0, checksum, false));
      return slots;
    } catch (RuntimeException e) {
      slots.close();
      throw e;
    }
  }

  private void adopt(MapWriter last) {
    writers.put(last.file.shape(), last);
    written.add(last);
    count = last.file.shape().firstSlot() + 1;
    inserting = true;
  }

  /** The last file's. */
  public MapShape shape() {
    return generation.shape();
  }

  public Generation generation() {
    return generation;
  }

  public int count() {
    return count;
  }

  /** Whether a committed generation is this one, perhaps with more slots. */
  public boolean grewInto(Generation committed, int committedCount) {
    List<MapFile> files = committed.files();
    int last = generation.files().size() - 1;
    return count <= committedCount
        && last < files.size()
        && files.get(last).shape().equals(shape());
  }

  /** Catches up with the slots and files that other processes have added, to make a revision. */
  public void startEdit(
      long next, Generation committed, int committedCount, int committedIndexChecksum) {
    revision = next;
    if (!committed.shape().equals(shape())) {
      replaceGeneration(committed.retain());
    }
    intact.clear();
    written.clear();
    counted.clear();
    var _ = file(committedCount - 1);
    for (; count < committedCount; count++) {
      remember(Row.unused(count, file(count).key(count)));
    }
    indexChecksum = committedIndexChecksum;
    inserting = false;
  }

  private void replaceGeneration(Generation grown) {
    generation.release();
    generation = grown;
  }

  private void remember(Row row) {
    if (row.hasPage()) {
      slotsOfPage.computeIfAbsent(row.page(), _ -> new ArrayList<>(2)).add(row.slot());
    }
  }

  /** The file of a slot, which is safe to read. */
  public MapFile file(int slot) {
    MapFile file = generation.file(slot);
    if (!intact.contains(file)) {
      file.requireIntact();
      intact.add(file);
    }
    return file;
  }

  private MapWriter writer(int slot) {
    MapFile file = file(slot);
    MapWriter writer = writers.computeIfAbsent(file.shape(), _ -> new MapWriter(folder, file));
    written.add(writer);
    return writer;
  }

  /** For writing a page. */
  private MapWriter countingWriter(int slot) {
    MapWriter writer = writer(slot);
    if (revision > 0 && counted.add(writer)) {
      writer.countChange(revision);
    }
    return writer;
  }

  /** Has readers look again before the next page is written, because there is news for them. */
  public void countAgain() {
    counted.clear();
  }

  /** The whole rows of a page's copies. */
  public List<Row> copies(int page) {
    List<Row> copies = new ArrayList<>();
    for (int slot : slotsOfPage.getOrDefault(page, List.of())) {
      Row row = file(slot).row(slot);
      if (row != null && row.page() == page) {
        copies.add(row);
      }
    }
    return copies;
  }

  /** Does now what would make the next edits that add slots slow. */
  public void prepareToAdd() {
    newFiles.prepare(shape(), count);
    try {
      var _ = writer(count - 1).index();
    } catch (WorldException _) {
      // The edit that needs the index reports this.
    }
    newFiles.awaitPrepared();
  }

  /** Adds an entry for a page, whose row says that it is unused. */
  public Row addCopy(int page, byte[] content) {
    MapWriter last = lastWithRoom();
    int copy = copies(page).stream().mapToInt(row -> (int) row.key() + 1).max().orElse(0);
    // The index still knows a copy whose row was torn.
    while (last.index().contains(Row.key(page, copy))) {
      copy++;
    }
    Row row = last.add(count, Row.key(page, copy), content);
    remember(row);
    count++;
    return row;
  }

  /**
   * An edit that did not commit can leave the index ahead of the table, torn, or locked for ever,
   * and Chronicle would then hand out a slot that is in use. The checksum shows all of these.
   */
  private MapWriter lastWithRoom() {
    if (!inserting && file(count - 1).indexChecksum() != indexChecksum) {
      writer(count - 1).rebuildIndex(count);
    }
    inserting = true;
    if (count == shape().endSlot()) {
      MapWriter added = newFiles.after(shape());
      replaceGeneration(generation.with(added.file));
      adopt(added);
    }
    return countingWriter(count);
  }

  /** A power cut may have spared a published revision, but not Chronicle's record of its slots. */
  public void rebuildIndexesFrom(int slot) {
    for (int from = slot; from < count; from = file(from).shape().endSlot()) {
      writer(from).rebuildIndex(count);
      inserting = true;
    }
  }

  /** The checksum of the last file's index, for the commit record. */
  public int indexChecksum() {
    return inserting ? file(count - 1).indexChecksum() : indexChecksum;
  }

  /** Makes a slot hold a page, writing only the blocks of the file that differ. */
  public void overwrite(int slot, byte[] page) {
    countingWriter(slot).overwrite(slot, present.of(file(slot).page(slot)), page);
  }

  public void replace(int slot, byte[] page) {
    countingWriter(slot).replace(slot, page);
  }

  public void write(Row row) {
    writer(row.slot()).write(row);
  }

  public void write(Collection<Row> rows) {
    for (Row row : rows) {
      write(row);
    }
  }

  /** Writes a pinned slot's bytes again, since a failed fsync leaves them counted as written. */
  public void writeAgain(Row row) {
    MemorySegment page = file(row.slot()).page(row.slot());
    replace(row.slot(), page.toArray(ValueLayout.JAVA_BYTE));
    write(row);
  }

  /** Makes what this edit has written durable. */
  public void fsync() {
    written.forEach(MapWriter::fsync);
    written.clear();
  }

  /** Marks the copies that an edit stamped and never committed as unused. */
  public void invalidateAbove(long revision) {
    for (int slot = 0; slot < count; slot++) {
      Row row = file(slot).row(slot);
      if (row != null && row.stamp() > revision) {
        write(Row.unused(slot, row.key()));
      }
    }
    // Also if there was none: a writer may have died between doing this and its fsync, and a file
    // of format 1 gets its change counter here.
    generation.files().forEach(file -> countingWriter(file.shape().firstSlot()));
    fsync();
  }

  @Override
  public void close() {
    try {
      writers.values().forEach(MapWriter::close);
    } finally {
      generation.release();
    }
  }
}
