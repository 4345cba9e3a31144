package com.example.crowd;

import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.World;
import java.nio.file.Path;

/** Rolling hills with a town of 900 houses. */
final class Valley {
  static final int METRES = 1024;

  /** A box of 10 x 8 m with a flat roof, sunk so that it meets a slope. */
  private static final Mesh HOUSE =
      Mesh.of(
          new double[] {
            -5, -4, -3, 5, -4, -3, 5, 4, -3, -5, 4, -3, -5, -4, 6, 5, -4, 6, 5, 4, 6, -5, 4, 6
          },
          new int[] {
            0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7, 4, 5, 6, 4, 6, 7
          });

  private Valley() {}

  static void create(Path directory) {
    World.create(directory, Grid.of(METRES + 1, METRES + 1), Valley::build).close();
  }

  private static void build(Edit edit) {
    edit.brushBox(Brush.noise(20, 400, 1), 0, 0, METRES, METRES);
    for (int x = 60; x < 960; x += 30) {
      for (int y = 60; y < 960; y += 30) {
        edit.place(
            Placement.of(HOUSE).at(x, y, edit.ground(Probe.primary(), x, y)).withTurn(x + y));
      }
    }
  }
}
