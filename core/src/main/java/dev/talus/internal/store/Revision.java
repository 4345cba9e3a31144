package dev.talus.internal.store;

import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.TownBvh;
import dev.talus.internal.page.Leaf;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.town.Town;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.SortedMap;
import java.util.stream.IntStream;

/**
 * One committed revision, pinned: no writer in any process touches its pages until it is closed.
 */
public final class Revision implements AutoCloseable {
  private final Revisions owner;
  private final Header header;
  private final Commit commit;
  private final Generation generation;
  private final PageDirectory directory;
  private final TownReader.Lazy town;
  private volatile boolean closed;

  Revision(
      Revisions owner,
      Header header,
      Commit commit,
      Generation generation,
      PageDirectory directory,
      TownReader.Lazy town) {
    this.owner = owner;
    this.header = header;
    this.commit = commit;
    this.generation = generation;
    this.directory = directory;
    this.town = town;
  }

  Commit commit() {
    return commit;
  }

  Generation generation() {
    return generation;
  }

  public long number() {
    return commit.revision();
  }

  public SortedMap<String, String> properties() {
    return commit.properties();
  }

  public Header header() {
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

  /** Tells from the table alone, so that no page is read. */
  public int[] pagesChangedAfter(long revision) throws StoreException {
    IntStream.Builder changed = IntStream.builder();
    for (int page : directory.pagesInLeavesWrittenAfter(revision).toArray()) {
      if (row(page).stamp() > revision) {
        changed.add(page);
      }
    }
    return changed.build().toArray();
  }

  /** The row of the copy that this revision reads of a stored page. */
  Row row(int page) throws StoreException {
    Row row = generation.row(directory.slot(page));
    ensureOpen();
    if (row == null) {
      throw StoreException.damaged(
          generation.mapPath(),
          "the row of " + header.grid().describePage(page) + " fails its checksum");
    }
    return row;
  }

  public Town town() throws IOException {
    try {
      return town.town();
    } finally {
      // Without the pin, a missing file is no damage.
      ensureOpen();
    }
  }

  public GroundIndex groundIndex() throws IOException {
    try {
      return town.index();
    } finally {
      ensureOpen();
    }
  }

  public TownBvh townBvh() throws IOException {
    try {
      return town.bvh();
    } finally {
      ensureOpen();
    }
  }

  public PageDirectory directory() {
    return directory;
  }

  /** The mapping that the directory points into. */
  public MemorySegment pages() {
    return generation.pages();
  }

  public MemorySegment page(int page) throws StoreException {
    check(page);
    return generation.page(directory.slot(page));
  }

  /** Compares a page with its checksum, unless this process has done so. */
  public void check(int page) throws StoreException {
    Leaf leaf = directory.leaf(page);
    if (leaf.isUnchecked(PageDirectory.index(page))) {
      generation.checkLength();
      boolean whole = generation.matchesChecksum(directory.slot(page));
      ensureOpen();
      if (!whole) {
        throw damaged(page);
      }
      leaf.markChecked(PageDirectory.index(page));
    }
  }

  StoreException damaged(int page) {
    return StoreException.damaged(
        generation.mapPath(), header.grid().describePage(page) + " fails its checksum");
  }

  /** Called after reading pages, this proves that the pin held for all of the reading. */
  public void ensureOpen() {
    VarHandle.loadLoadFence();
    if (closed) {
      throw new IllegalStateException("the snapshot or its world is closed");
    }
  }

  void markClosed() {
    closed = true;
  }

  @Override
  public void close() throws IOException {
    owner.unpin(this);
  }
}
