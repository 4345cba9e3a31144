package dev.talus.io.internal.sql;

import static dev.talus.Encoding.PATCH_SIDE;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;

/**
 * How a region's grid is cut into rows of the patch table. The worlds given to it have that grid,
 * or the grid of a {@linkplain #box box} of it.
 */
record Tiling(Grid grid) {

  /** Patches from one corner to another, both included. */
  record Span(int x0, int y0, int x1, int y1) {
    boolean contains(int x, int y) {
      return x >= x0 && x <= x1 && y >= y0 && y <= y1;
    }
  }

  boolean has(int x, int y) {
    return span(grid).contains(x, y);
  }

  /** The patches that hold the samples of a box. */
  Span span(Grid box) {
    return new Span(x(box.firstI()), y(box.firstJ()), x(box.lastI()), y(box.lastJ()));
  }

  private int x(int i) {
    return (i - grid.firstI()) / PATCH_SIDE;
  }

  private int y(int j) {
    return (j - grid.firstJ()) / PATCH_SIDE;
  }

  int firstI(int x) {
    return grid.firstI() + x * PATCH_SIDE;
  }

  int firstJ(int y) {
    return grid.firstJ() + y * PATCH_SIDE;
  }

  /** A part keeps its indices and positions. Clamping would invent ground beyond its border. */
  Grid box(Area samples) {
    if (samples.equals(grid.area())) {
      return grid;
    }
    return Grid.of(samples.columns(), samples.rows())
        .withFirstIndex(samples.i(), samples.j())
        .withOrigin(grid.originX(), grid.originY())
        .withStep(grid.stepX(), grid.stepY())
        .withFold(grid.fold())
        .withDefaultHeight(grid.defaultHeight());
  }

  /** Whether a grid is this one or that of a box of it. */
  boolean holds(Grid other) {
    return other.firstI() >= grid.firstI()
        && other.firstJ() >= grid.firstJ()
        && other.lastI() <= grid.lastI()
        && other.lastJ() <= grid.lastJ()
        && other.equals(box(other.area()));
  }

  /** The patches that a world's changes may have touched. */
  PatchSet touchedBy(Changes changes, Grid box) {
    PatchSet set = new PatchSet();
    for (Changes.Patch changed : changes.patches()) {
      Area area = changed.area();
      int x1 = x(lastOwn(area.i(), area.columns(), box.lastI()));
      int y1 = y(lastOwn(area.j(), area.rows(), box.lastJ()));
      for (int y = y(area.j()); y <= y1; y++) {
        for (int x = x(area.i()); x <= x1; x++) {
          set.add(x, y);
        }
      }
    }
    return set;
  }

  /** Whether one of some patches was last changed by a certain revision of a whole world. */
  boolean anyLastChangedBy(long revision, PatchSet patches, Snapshot now) {
    Cursor before = new Cursor(now.cursor().world(), Math.max(0, revision - 1));
    return now.changedSince(before).patches().stream()
        .filter(patch -> patch.revision() == revision)
        .anyMatch(patch -> patches.contains(x(patch.area().i()), y(patch.area().j())));
  }

  /** A world's patch shares its last samples with the next, which then has changed too, if any. */
  private static int lastOwn(int first, int count, int lastOfGrid) {
    int last = first + count - 1;
    return last == lastOfGrid ? last : last - 1;
  }

  /** The patches outside which a world is as it was created. */
  PatchSet written(Snapshot snapshot) {
    return touchedBy(snapshot.changedSince(Cursor.NONE), snapshot.grid());
  }

  /** The digest of a world's content. This reads all that is written in it. */
  long digest(Snapshot snapshot, Progress progress) {
    return digest(snapshot, written(snapshot), progress);
  }

  /** What some of a world's patches add to its digest. */
  long digest(Snapshot snapshot, PatchSet patches, Progress progress) {
    PatchProgress steps = new PatchProgress(progress, patches.size());
    RowFormat format = new RowFormat(this);
    long digest = 0;
    for (PatchSet.Strip strip : patches.strips()) {
      for (int x : strip.xs()) {
        digest += format.term(format.read(snapshot, x, strip.y()));
      }
      steps.add(strip);
    }
    return digest;
  }
}
