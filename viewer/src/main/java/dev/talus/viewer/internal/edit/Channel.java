package dev.talus.viewer.internal.edit;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Terrain;
import java.util.Arrays;

/** What a brush changes, as ints that are equal if the stored bits are. */
enum Channel {
  HEIGHTS,
  MATERIALS,
  HOLES;

  /** The part of an area that has values: the grid's last samples have no cells. */
  Area within(Grid grid, Area area) {
    int more = this == HEIGHTS ? 1 : 0;
    int i = Math.max(area.i(), grid.firstI());
    int j = Math.max(area.j(), grid.firstJ());
    return new Area(
        i,
        j,
        Math.max(0, Math.min(area.i() + area.columns(), grid.lastI() + more) - i),
        Math.max(0, Math.min(area.j() + area.rows(), grid.lastJ() + more) - j));
  }

  int[] read(Terrain terrain, Area area) {
    int[] values = new int[area.columns() * area.rows()];
    switch (this) {
      case HEIGHTS -> {
        float[] heights = new float[values.length];
        terrain.getHeights(area.i(), area.j(), area.columns(), area.rows(), heights);
        Arrays.setAll(values, n -> Float.floatToIntBits(heights[n]));
      }
      case MATERIALS ->
          terrain.getMaterials(area.i(), area.j(), area.columns(), area.rows(), values);
      case HOLES -> {
        boolean[] holes = new boolean[values.length];
        terrain.getHoles(area.i(), area.j(), area.columns(), area.rows(), holes);
        Arrays.setAll(values, n -> holes[n] ? 1 : 0);
      }
    }
    return values;
  }

  void write(Edit edit, int i, int j, int value) {
    switch (this) {
      case HEIGHTS -> {
        float height = Float.intBitsToFloat(value);
        if (Float.isNaN(height)) {
          edit.setNoData(i, j, 1, 1);
        } else {
          edit.fillHeights(i, j, 1, 1, height);
        }
      }
      case MATERIALS -> edit.fillMaterials(i, j, 1, 1, value);
      case HOLES -> edit.fillHoles(i, j, 1, 1, value != 0);
    }
  }
}
