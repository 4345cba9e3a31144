package dev.talus.internal.store;

import dev.talus.Cursor;
import dev.talus.WorldException;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.page.ChangedPatches;
import dev.talus.internal.page.Leaf;
import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.Lineage;
import dev.talus.internal.store.control.WorldHeader;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.Generation;
import dev.talus.internal.store.map.MapFile;
import dev.talus.internal.store.map.Row;
import dev.talus.internal.store.town.TownReader;
import dev.talus.internal.town.Town;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.List;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One committed revision, pinned: no writer in any process touches its pages until it is closed or
 * unreachable. A {@link Watch} checks that after each query, instead of trusting it.
 */
public final class Revision implements AutoCloseable {
  // Not an enum, so that the check after each query compares one field with zero.
  private static final int OPEN = 0;
  private static final int REPLACED = 1;
  private static final int CLOSED = 2;

  private final Folder folder;
  private final WorldHeader header;
  private final Commit commit;

  /** Newer than the commit's, if a writer has since found that the folder is a copy. */
  private final Lineage lineage;

  private final Generation generation;
  private final PageDirectory directory;
  private final TownReader.Lazy town;
  private final Revisions.Pin pin;
  private final Watch watch;

  /** The watch's, at hand to save a single height a dependent load. */
  private final Tripwire wire;

  /** The world, which must not count as dropped while a snapshot of it is in use. */
  private final Object holder;

  private volatile int state;

  Revision(Revisions owner, Revisions.Loaded loaded, Lineage lineage, Object holder) {
    this.folder = owner.folder();
    this.header = owner.header();
    this.commit = loaded.pages().commit();
    this.lineage = lineage;
    this.generation = loaded.generation();
    this.directory = loaded.pages().directory();
    this.town = loaded.town();
    this.watch = loaded.watch();
    this.wire = watch.wire();
    this.holder = holder;
    this.pin = owner.new Pin(this, commit.revision(), generation);
  }

  Commit commit() {
    return commit;
  }

  TownReader.Lazy townFiles() {
    return town;
  }

  Generation generation() {
    return generation;
  }

  public long number() {
    return commit.revision();
  }

  public UUID identity() {
    return lineage.identity(header);
  }

  /** Whether a cursor names this revision, or an earlier one that led to it. */
  public boolean descendsFrom(Cursor cursor) {
    return hasHad(cursor.revision()) && lineage.includes(cursor, header);
  }

  /** The same for a revision that an {@link #editor} made. */
  public boolean descendsFrom(long editor, long revision) {
    return hasHad(revision) && recordedLineage().includes(editor, revision);
  }

  private boolean hasHad(long revision) {
    return revision <= number() && !commit.numbering().isLost(revision);
  }

  /** As {@link Lineage#editor}. */
  public long editor() {
    return recordedLineage().editor();
  }

  /** Format 1 records none, so there it is the one that migrating these files will record. */
  private Lineage recordedLineage() {
    return lineage.copyId() == 0 ? Lineage.original(folder.keys().copyId()) : lineage;
  }

  public SortedMap<String, String> properties() {
    return commit.properties();
  }

  public WorldHeader header() {
    return header;
  }

  /** The revision that last changed the properties, or 0. */
  public long propertiesRevision() {
    return commit.propertiesRevision();
  }

  /** The revision that last changed the town, or 0. */
  public long townRevision() {
    return commit.town().revision();
  }

  public ChangedPatches patchesChangedAfter(long revision) {
    return new ChangedPatches(header.grid(), pagesChangedAfter(revision), this::page, revision);
  }

  /** Tells from the table alone, so that no page is read. */
  public int[] pagesChangedAfter(long revision) {
    IntStream.Builder changed = IntStream.builder();
    for (int page : directory.pagesInRunsWrittenAfter(revision).toArray()) {
      if (row(page).stamp() > revision) {
        changed.add(page);
      }
    }
    return changed.build().toArray();
  }

  /** The row of the copy that this revision reads of a stored page. */
  Row row(int page) {
    Row row = file(page).row(directory.slot(page));
    ensureOpen();
    if (row == null) {
      throw Failures.damaged(
          file(page).path(),
          "the row of " + header.grid().describePage(page) + " fails its checksum");
    }
    if (row.page() != page || directory.digestStep(row.change()) != 0) {
      throw watch.overwritten();
    }
    return row;
  }

  public Town town() {
    try {
      return town.town();
    } finally {
      // Without the pin, a missing file is no damage.
      ensureOpen();
    }
  }

  public TownIndex townIndex() {
    try {
      return town.index();
    } finally {
      ensureOpen();
    }
  }

  public PageDirectory directory() {
    return directory;
  }

  /** The segments that the directory's addresses refer to. */
  public List<MemorySegment> segments() {
    return generation.segments();
  }

  /** Each page file, from the page in its first slot on. */
  public List<MemorySegment> mappings() {
    return generation.mappings();
  }

  private MapFile file(int page) {
    return generation.file(directory.slot(page));
  }

  public MemorySegment page(int page) {
    check(page);
    return generation.page(directory.slot(page));
  }

  /** Compares a page with its checksum, unless this process has done so. */
  public void check(int page) {
    Leaf leaf = directory.leaf(page);
    if (leaf.isUnchecked(PageDirectory.index(page))) {
      requireWhole(page, generation::admit);
      leaf.markChecked(PageDirectory.index(page));
    }
    // Another thread may only just have admitted it.
    VarHandle.acquireFence();
  }

  /** Compares a page with its checksum where it lies in its file, and lets no query read it. */
  void verify(int page) {
    requireWhole(page, file(page)::matchesChecksum);
  }

  private void requireWhole(int page, Predicate<Row> matchesChecksum) {
    boolean whole;
    try {
      whole = matchesChecksum.test(row(page));
      ensureOpen();
    } catch (InternalError _) {
      throw watch.replacedOrCutShort();
    }
    if (!whole) {
      // A row that a writer has taken over is no damage.
      row(page);
      throw damaged(page);
    }
  }

  WorldException damaged(int page) {
    return Failures.damaged(
        file(page).path(), header.grid().describePage(page) + " fails its checksum");
  }

  /**
   * Called after reading pages, this proves that neither a writer nor a copying program touched
   * them.
   */
  @SuppressWarnings("ReachabilityFenceUsage") // A query that throws has no answer to protect.
  public void ensureOpen() {
    VarHandle.loadLoadFence();
    try {
      if (state != OPEN || wire.isTripped()) {
        consultWatch();
      }
      // While a file is being truncated, its pages can be gone before the wire is.
      Memory.throwIfAnAccessHasFaulted();
    } catch (InternalError _) {
      throw watch.replacedOrCutShort();
    }
    Reference.reachabilityFence(this);
  }

  private void consultWatch() {
    requireOpenState();
    try {
      watch.examineIfTripped();
    } catch (WorldException e) {
      // Closing gives up the pin and the mappings, which is no fault of the files.
      requireOpenState();
      throw e;
    }
  }

  private void requireOpenState() {
    if (state != OPEN) {
      throw state == CLOSED
          ? new IllegalStateException("the snapshot or its world is closed")
          : Failures.replaced(folder.path());
    }
  }

  void markClosed() {
    state = CLOSED;
  }

  void markReplaced() {
    state = REPLACED;
  }

  @Override
  public void close() {
    try {
      pin.close();
    } finally {
      Reference.reachabilityFence(holder);
      Reference.reachabilityFence(this);
    }
  }
}
