package dev.talus.proptest.store;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.OnDisk;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.UnforcedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * How {@code worlds/format-2.zip} was made, less the empty page file that a publisher makes ahead.
 * That archive is never made again: it stands for the worlds that users have.
 */
final class FormatTwoWorld {
  static final Grid GRID = Grid.of(200, 40).withDefaultHeight(5);
  static final int CRATES = 200;

  /** The first revision after those that count as lost. */
  static final long RESUMED = 1_000_007;

  static final Placement DUNES = Placement.of(dunes()).at(20, 10, 8).withName("Dünen");

  static final Placement TILTED =
      Placement.of(Mesh.box(2, 2, 2))
          .at(100, 20, 30)
          .withRotation(0.6, 0, 0, 0.8)
          .withScale(1, 2, 3)
          .withLayers(6);

  private static final int DUNE_CELLS = 12;

  private FormatTwoWorld() {}

  static Placement crate(int n) {
    return Placement.of(Mesh.box(0.5, 0.5, 0.5)).at(n, 35, 6);
  }

  /** Large enough to get an index file. */
  static Mesh dunes() {
    int side = DUNE_CELLS + 1;
    double[] vertices = new double[3 * side * side];
    for (int n = 0; n < side * side; n++) {
      int row = n / side;
      vertices[3 * n] = n % side;
      vertices[3 * n + 1] = row;
      vertices[3 * n + 2] = n % 3 * 0.25;
    }
    int[] triangles = new int[6 * DUNE_CELLS * DUNE_CELLS];
    for (int n = 0; n < DUNE_CELLS * DUNE_CELLS; n++) {
      int v = n / DUNE_CELLS * side + n % DUNE_CELLS;
      int[] corners = {v, v + 1, v + side + 1, v, v + side + 1, v + side};
      System.arraycopy(corners, 0, triangles, 6 * n, corners.length);
    }
    return Mesh.of(vertices, triangles);
  }

  /**
   * Leaves two page files, a town of several tables, a gap in the numbers, and a last revision that
   * is only published. A copy of a world that is being published to counts as a power cut.
   */
  static void write(Path scratch, Path directory) throws IOException {
    Path first = scratch.resolve("first");
    Path second = scratch.resolve("second");
    List<Snapshot> pins = new ArrayList<>();
    try (World world = World.create(first, GRID, FormatTwoWorld::buildTheTown)) {
      for (int n = 1; n <= 4; n++) {
        float height = n;
        // So that the edits add copies.
        pins.add(world.snapshot());
        world.edit(edit -> edit.fillHeights(120, 1, 16, 2, height));
      }
      pins.forEach(Snapshot::close);
      world.publish(edit -> edit.fillHoles(121, 3, 1, 1, true));
      world.flush();
      PathUtils.copyDirectory(first, second);
    }
    try (World world = OnDisk.open(second, new UnforcedDisk.Idle())) {
      world.edit(edit -> edit.place(TILTED));
      world.publish(FormatTwoWorld::finish);
      PathUtils.copyDirectory(second, directory);
    }
  }

  private static void buildTheTown(Edit edit) {
    edit.place(DUNES);
    for (int n = 0; n < CRATES; n++) {
      edit.place(crate(n));
    }
    edit.setProperty("region", "Île 2");
  }

  private static void finish(Edit edit) {
    edit.fillMaterials(122, 3, 1, 1, 9);
    edit.remove(2);
    edit.move(3, crate(-3));
  }
}
