package dev.talus.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.Patches;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.map.Row;
import dev.talus.internal.town.TownDraft;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One edit in progress. It changes drafts of pages on the heap, and when there are too many it
 * writes the least recently used to spare copies, so an edit may be far larger than the heap.
 */
public final class Transaction implements AutoCloseable {
  private static final int MAX_DRAFTS =
      Math.clamp(Runtime.getRuntime().maxMemory() / 4 / PageLayout.BYTES, 8, 512);

  private final PageGrid grid;
  private final Writer writer;
  private final Revision base;
  private final Runnable unlock;
  private final LinkedHashMap<Integer, byte[]> drafts = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Integer, Row> spares = new HashMap<>();
  private final Map<Integer, Row> changed = new TreeMap<>();
  private SortedMap<String, String> properties;
  private @Nullable TownDraft town;
  private @Nullable TownIndex index;

  /**
   * Set while a draft is in neither memory nor the file, so it stays set after any failure there.
   */
  private boolean broken;

  Transaction(PageGrid grid, Writer writer, Revision base, Runnable unlock) {
    this.grid = grid;
    this.writer = writer;
    this.base = base;
    this.unlock = unlock;
    this.properties = base.properties();
  }

  /** The revision that this builds on. */
  public Revision base() {
    return base;
  }

  public boolean hasChanges() {
    return !drafts.isEmpty()
        || (town != null && town.isChanged())
        || !properties.equals(base.properties());
  }

  public MemorySegment pageToRead(int page) {
    ensureSound();
    byte[] draft = drafts.get(page);
    return draft != null ? MemorySegment.ofArray(draft) : stored(page);
  }

  public MemorySegment pageToWrite(int page) {
    ensureSound();
    byte[] draft = drafts.get(page);
    if (draft == null) {
      broken = true;
      draft = freeBuffer();
      MemorySegment.copy(stored(page), ValueLayout.JAVA_BYTE, 0, draft, 0, draft.length);
      drafts.put(page, draft);
      broken = false;
    }
    return MemorySegment.ofArray(draft);
  }

  private byte[] freeBuffer() {
    if (drafts.isEmpty()) {
      return writer.draft;
    }
    if (drafts.size() < MAX_DRAFTS) {
      return new byte[PageLayout.BYTES];
    }
    writer.expect(drafts.size(), true);
    return writeOldestDraft();
  }

  /** A change that failed half way must not be committed by a caller who caught the error. */
  private void ensureSound() {
    base.ensureOpen();
    if (broken) {
      throw new WorldException(
          Reason.IO, "the edit cannot go on, because one of its changes failed half way");
    }
  }

  private MemorySegment stored(int page) {
    Row row = changed.get(page);
    return row != null ? writer.page(row) : writer.original(base, page);
  }

  /** Returns the draft's buffer, which is free again. */
  private byte[] writeOldestDraft() {
    Map.Entry<Integer, byte[]> oldest = drafts.pollFirstEntry();
    int page = oldest.getKey();
    byte[] draft = oldest.getValue();
    MemorySegment content = MemorySegment.ofArray(draft);
    long revision = base.number() + 1;
    if (!Patches.stamp(grid, page, content, writer.comparand.of(base.page(page)), revision)) {
      changed.remove(page);
      return draft;
    }
    Row spare = spares.get(page);
    if (spare == null) {
      spare = writer.writeToSpare(page, draft);
      spares.put(page, spare);
    } else {
      writer.rewrite(spare, draft);
    }
    int checksum = Checksums.crc32c(draft, 0, draft.length);
    changed.put(
        page, new Row(spare.slot(), spare.key(), revision, checksum, PageLayout.hasHoles(content)));
    return draft;
  }

  public TownDraft town() {
    if (town == null) {
      town = new TownDraft(base.town(), base.number() + 1);
    }
    return town;
  }

  /** The index of the town as this edit has changed it so far. */
  public TownIndex townIndex() {
    if (town == null) {
      return base.townIndex();
    }
    index = (index == null ? base.townIndex() : index).with(town.view());
    return index;
  }

  public SortedMap<String, String> properties() {
    return properties;
  }

  /** A null value removes the property. */
  public void setProperty(String name, @Nullable String value) {
    SortedMap<String, String> next = new TreeMap<>(properties);
    if (value == null) {
      next.remove(name);
    } else if (UTF_8.newEncoder().canEncode(name) && UTF_8.newEncoder().canEncode(value)) {
      next.put(name, value);
    } else {
      throw new IllegalArgumentException("the property " + name + " is not valid Unicode");
    }
    setProperties(next);
  }

  /** Takes over a map of valid Unicode. */
  public void setProperties(SortedMap<String, String> next) {
    if (Commit.propertyBytes(next) > Commit.MAX_PROPERTY_BYTES) {
      throw new IllegalArgumentException(
          "a world's properties may take " + Commit.MAX_PROPERTY_BYTES + " bytes in all");
    }
    properties = Collections.unmodifiableSortedMap(next);
  }

  public long commit() {
    ensureSound();
    writer.expect(drafts.size(), false);
    while (!drafts.isEmpty()) {
      writeOldestDraft();
    }
    return writer.commit(base, base.directory(), changed.values(), town, properties);
  }

  /** Takes the place of all changes and of {@link #commit}. */
  long compact() {
    return writer.compact(base);
  }

  /** Likewise. */
  void endPublishing() {
    writer.endPublishing(base);
  }

  /** Gives up the write lock. What was not committed is gone. */
  @Override
  public void close() {
    try {
      writer.endEdit(base);
    } finally {
      unlock.run();
    }
  }
}
