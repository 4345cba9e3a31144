package dev.talus.proptest.store.rig;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Snapshot;

/** A world in which every edit adds 1 to all the ground, so that any mixing of revisions shows. */
public final class Versions {
  public static final int SIZE = 385;
  public static final Grid GRID = Grid.of(SIZE, SIZE);

  private Versions() {}

  public static void advance(Edit edit) {
    edit.fillHeights(0, 0, SIZE, SIZE, edit.sample(0, 0) + 1);
  }

  /** Returns the snapshot's revision if all of its ground is at that height. */
  public static long requireWhole(Snapshot now) {
    Lattice all = Lattice.of(0, 0, 3, 3, 129, 129);
    float[] heights = new float[all.size()];
    now.heights(all, heights);
    for (float height : heights) {
      if (height != (float) now.revision()) {
        throw new AssertionError("revision " + now.revision() + " has the height " + height);
      }
    }
    return now.revision();
  }
}
