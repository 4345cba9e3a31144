package dev.talus;

import dev.talus.internal.page.ChangedPatches;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.Rectangle;
import dev.talus.internal.store.Revision;
import dev.talus.internal.town.Town;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * What edits have changed between a {@link Cursor} and a {@link Snapshot}. Immutable, and valid
 * after the snapshot is closed, except for {@link Patch#getHeights} and the lists of placements.
 *
 * {@snippet :
 * try (Snapshot now = world.snapshot()) {
 *   Changes changes = now.changedSince(seen);
 *   if (changes.startsAfresh()) {
 *     physics.reset(now.grid().defaultHeight());
 *   }
 *   for (Changes.Patch patch : changes.patches()) {
 *     Area area = patch.area();
 *     patch.getHeights(heights);
 *     now.getHoles(area.i(), area.j(), area.columns() - 1, area.rows() - 1, holes);
 *     physics.update(area, heights, holes);
 *   }
 *   seen = changes.cursor();
 * }
 * }
 */
public final class Changes {
  private final Snapshot snapshot;
  private final Cursor cursor;
  private final long seen;
  private final boolean afresh;
  private final boolean town;
  private final boolean properties;
  private final ChangedPatches patches;

  Changes(Snapshot snapshot, Cursor since) {
    Revision revision = snapshot.revision;
    this.snapshot = snapshot;
    cursor = snapshot.cursor();
    afresh = !revision.descendsFrom(since);
    seen = afresh ? 0 : since.revision();
    town = afresh || revision.townRevision() > seen;
    properties = afresh || revision.propertiesRevision() > seen;
    int[] pages = revision.pagesChangedAfter(seen);
    patches = new ChangedPatches(snapshot.grid().paged, pages, snapshot.pages(), seen);
    snapshot.ensureOpen();
  }

  /** The snapshot's cursor, to keep once these changes have been dealt with. */
  public Cursor cursor() {
    return cursor;
  }

  /**
   * Whether the cursor was of another world, of a later revision, of one that a restored copy
   * lacks, or of a published one that a power cut lost. The consumer must then forget what it
   * holds: {@link #patches} lists every patch that an edit has ever changed, the rest of the grid
   * is as it was created, and the town and the properties count as changed.
   */
  public boolean startsAfresh() {
    return afresh;
  }

  /**
   * The patches in which a height, a hole or a material has changed, page by page and row by row
   * within a page. A patch that was changed and, in a later edit, changed back is among them. The
   * list cannot be changed, and takes 12 bytes a patch.
   */
  public List<Patch> patches() {
    return new PatchList();
  }

  /** Whether a mesh has been placed, moved or removed. */
  public boolean townChanged() {
    return town;
  }

  /**
   * The ids, in order, of the placements that are there now and were not at the cursor. {@link
   * Snapshot#placement} has each. A consumer that already holds one replaces it: the list has all
   * of them for a cursor from before the last change that version 0.1.0 made to the town. Movers
   * are in none of these lists.
   *
   * @throws IllegalStateException if the snapshot is closed
   */
  public long[] placed() {
    return ids(Town::placedAfter);
  }

  /** Likewise, those that were there at the cursor and have changed in any way, even their mesh. */
  public long[] moved() {
    return ids(Town::movedAfter);
  }

  /**
   * The ids, in order, that a consumer must drop: those that it holds, and that are gone. Unlike
   * {@link #removed}, this serves a cursor of any age, also one that {@linkplain #startsAfresh
   * starts afresh}. It goes through all that are held only then, or if the world no longer {@link
   * #knowsRemoved}.
   *
   * @param held the ids of all or some of the placements at the cursor. Movers are passed over
   * @throws IllegalStateException if the snapshot is closed
   */
  public long[] removedAmong(Set<Long> held) {
    if (!afresh && knowsRemoved()) {
      return Arrays.stream(removed()).filter(held::contains).toArray();
    }
    snapshot.ensureOpen();
    Town now = snapshot.revision.town();
    return held.stream()
        .mapToLong(Long::longValue)
        .filter(id -> !Movers.isMover(id) && now.history(id) == null)
        .sorted()
        .toArray();
  }

  /**
   * Whether {@link #removed} can answer. A world remembers at least its last 65,536 removals, so
   * this is false only for a cursor that has missed more. The other lists do not depend on it.
   *
   * @throws IllegalStateException if the snapshot is closed
   */
  public boolean knowsRemoved() {
    snapshot.ensureOpen();
    return afresh || !town || snapshot.revision.town().knowsRemovedAfter(seen);
  }

  /**
   * The ids, in order, of all the placements that were there at the cursor and are gone, or none if
   * the changes start afresh. A consumer passes over one that it does not hold. One that may fall
   * far behind calls {@link #removedAmong} instead.
   *
   * @throws IllegalStateException if the snapshot is closed, or the world no longer {@link
   *     #knowsRemoved}
   */
  public long[] removed() {
    if (!knowsRemoved()) {
      throw new IllegalStateException(
          "the world no longer lists all the placements that were removed after revision %s: call removedAmong with the ids that you hold"
              .formatted(seen));
    }
    return afresh ? new long[0] : ids(Town::removedAfter);
  }

  private long[] ids(BiFunction<Town, Long, long[]> list) {
    snapshot.ensureOpen();
    return town ? list.apply(snapshot.revision.town(), seen) : new long[0];
  }

  /** Whether a property has been set to another value, added or removed. */
  public boolean propertiesChanged() {
    return properties;
  }

  /** Whether a consumer has nothing to do. */
  public boolean isEmpty() {
    return patches.count() == 0 && !town && !properties;
  }

  ChangedPatches changedPatches() {
    return patches;
  }

  private final class PatchList extends AbstractList<Patch> implements RandomAccess {
    @Override
    public Patch get(int index) {
      Rectangle samples = patches.samples(index);
      Area area = new Area(samples.i(), samples.j(), samples.columns(), samples.rows());
      return new Patch(snapshot, area, patches, index);
    }

    @Override
    public int size() {
      return patches.count();
    }
  }

  /**
   * A block of 16 x 16 cells, counted from the grid's first index. It shares its outer samples with
   * its neighbours, so changing one sample can change four patches. Patches with the same area and
   * revision are equal.
   */
  public static final class Patch {
    /** Samples along each side of a whole patch. */
    public static final int SAMPLES = PageLayout.PATCH_CELLS + 1;

    private final Terrain terrain;
    private final Area area;
    private final long revision;
    private final boolean heights;
    private final boolean holes;
    private final boolean materials;

    private Patch(Terrain terrain, Area area, ChangedPatches patches, int index) {
      this.terrain = terrain;
      this.area = area;
      revision = patches.revision(index);
      heights = patches.heightsChanged(index);
      holes = patches.holesChanged(index);
      materials = patches.materialsChanged(index);
    }

    /**
     * Its samples: 17 x 17, or fewer where the grid ends. Its cells start at the same indices, and
     * are one fewer each way.
     */
    public Area area() {
      return area;
    }

    /** The revision that last changed it. */
    public long revision() {
      return revision;
    }

    /**
     * Whether an edit after the cursor changed one of its heights. A change that version 0.1.0 made
     * counts as one of heights, holes and materials alike.
     */
    public boolean heightsChanged() {
      return heights;
    }

    /** Likewise, whether one opened or closed a hole. */
    public boolean holesChanged() {
      return holes;
    }

    /** Likewise, whether one changed a cell's material. */
    public boolean materialsChanged() {
      return materials;
    }

    /**
     * Copies its 17 x 17 heights from the snapshot, in metres. Sample (i + c, j + r) of the {@link
     * #area} goes to {@code r * 17 + c}. NaN stands for no data, and for samples beyond the grid.
     *
     * @throws IllegalArgumentException if the array is shorter than 289
     * @throws IllegalStateException if the snapshot is closed
     */
    public void getHeights(float[] out) {
      if (out.length < SAMPLES * SAMPLES) {
        throw new IllegalArgumentException(
            "an array of " + out.length + " cannot hold a patch's 17 x 17 heights");
      }
      int columns = area.columns();
      terrain.getHeights(area.i(), area.j(), columns, area.rows(), out);
      Arrays.fill(out, area.rows() * SAMPLES, SAMPLES * SAMPLES, Float.NaN);
      // The last row moves first, so that none is overwritten before it has moved.
      for (int row = area.rows() - 1; row >= 0 && columns < SAMPLES; row--) {
        System.arraycopy(out, row * columns, out, row * SAMPLES, columns);
        Arrays.fill(out, row * SAMPLES + columns, (row + 1) * SAMPLES, Float.NaN);
      }
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Patch patch && area.equals(patch.area) && revision == patch.revision;
    }

    @Override
    public int hashCode() {
      return 31 * area.hashCode() + Long.hashCode(revision);
    }

    @Override
    public String toString() {
      return "patch (" + area.i() + ", " + area.j() + ") of revision " + revision;
    }
  }
}
