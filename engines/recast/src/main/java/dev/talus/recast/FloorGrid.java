package dev.talus.recast;

import dev.talus.Box;
import org.jspecify.annotations.Nullable;

/**
 * The floors under the middle of each cell of a tile and its border.
 *
 * <p>Recast's own rasterizer fills every cell that a triangle touches. That narrows doors and
 * closes gaps by up to a cell on each side, so floors are sampled here instead.
 */
final class FloorGrid {
  /** Whether a walker fits on a floor. */
  enum Room {
    FREE,
    /** A face is in the way, but might not be from the level of the next cell. */
    BARELY_BLOCKED,
    BLOCKED
  }

  /** Ground under one cell's middle. */
  static final class Floor {
    final NavFace face;
    final double z;
    final boolean isGentle;

    /** Whether it is gentle, or the bevel of a kerb. */
    boolean isWalkable;

    Room room = Room.FREE;

    /** The altitude from which the step of the walker's outer half counts. */
    double tread;

    @Nullable Floor below;

    Floor(NavFace face, double z, boolean isGentle) {
      this.face = face;
      this.z = z;
      this.isGentle = isGentle;
      isWalkable = isGentle;
      tread = z;
    }

    /** The rise in a metre of the ramp that it is on. A bevel counts as level. */
    double rise() {
      return isGentle ? face.rise : 0;
    }
  }

  /** Takes a cell, and the position of its middle. */
  interface CellVisitor {
    void visit(int cell, double x, double y);
  }

  /**
   * As a share of the radius: how far a floor reaches beyond its edge. With cells of a quarter of
   * the radius, this closes cracks between boards, but no gap that stops a walker.
   */
  private static final double OVERHANG = 1.0 / 24;

  /** Cells along each side. Rows run south. */
  final int side;

  private final NavMeasures measures;
  private final @Nullable Floor[] highest;

  // The middle of the first cell.
  private final double west;
  private final double north;

  FloorGrid(NavTiling tiling, NavTiling.Key key, TileFaces source) {
    measures = tiling.measures();
    side = measures.tileCells + 2 * measures.borderCells;
    highest = new Floor[side * side];
    west = tiling.west(key) - (measures.borderCells - 0.5) * measures.cell;
    north = tiling.north(key) + (measures.borderCells - 0.5) * measures.cell;
    for (NavFace face : source.faces()) {
      if (face.isFloor()) {
        sample(face, tiling.region());
      }
    }
    for (int cell = 0; cell < highest.length; cell++) {
      dropCovered(highest[cell]);
    }
    for (int cell = 0; cell < highest.length; cell++) {
      for (Floor floor = highest[cell]; floor != null; floor = floor.below) {
        floor.isWalkable = floor.isWalkable || isBevel(cell, floor);
      }
    }
  }

  @Nullable Floor highest(int cell) {
    return highest[cell];
  }

  /** The highest floor of the cell that is some cells east and south, if the grid has it. */
  @Nullable Floor highest(int cell, long east, long south) {
    long column = cell % side + east;
    long row = cell / side + south;
    return column >= 0 && column < side && row >= 0 && row < side
        ? highest[(int) (row * side + column)]
        : null;
  }

  private void sample(NavFace face, Box region) {
    boolean isGentle = measures.isGentle(face.normalZ);
    // Where a steep face ends at a gentle one, the gentle one is on top.
    double sunk = isGentle ? 0 : NavMeasures.TOLERANCE;
    forCellsNear(
        face,
        OVERHANG * measures.walker.radius(),
        (cell, x, y) -> {
          double z = face.altitude(x, y) - sunk;
          if (z >= region.minZ() && z <= region.maxZ()) {
            insert(cell, new Floor(face, z, isGentle));
          }
        });
  }

  private void insert(int cell, Floor floor) {
    Floor above = null;
    Floor below = highest[cell];
    while (below != null && below.z > floor.z) {
      above = below;
      below = below.below;
    }
    floor.below = below;
    if (above == null) {
      highest[cell] = floor;
    } else {
      above.below = floor;
    }
  }

  /** Takes out each floor that has another over it within the walker's height. */
  private void dropCovered(@Nullable Floor top) {
    for (Floor kept = top; kept != null; kept = kept.below) {
      double ceiling = kept.z;
      while (kept.below != null && ceiling - kept.below.z < measures.head) {
        ceiling = kept.below.z;
        kept.below = kept.below.below;
      }
    }
  }

  /** Whether steep ground is only a short way between two gentle floors within a step. */
  private boolean isBevel(int cell, Floor steep) {
    return riseToGentle(cell, steep, 1) + riseToGentle(cell, steep, -1) <= measures.knee;
  }

  /** Up or down the fall line, by a sign. It is infinite if there is none in half a radius. */
  private double riseToGentle(int cell, Floor steep, int sign) {
    NavFace face = steep.face;
    double cells = sign * measures.walker.radius() / 2 / measures.cell / face.rise;
    Floor floor =
        highest(cell, Math.round(cells * face.eastRise), -Math.round(cells * face.northRise));
    for (; floor != null; floor = floor.below) {
      double way = sign * (floor.z - steep.z);
      if (way > -2 * NavMeasures.TOLERANCE && way <= measures.knee && floor.isGentle) {
        return way;
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** Visits the cells whose middles are within some distance of a face along both axes. */
  void forCellsNear(NavFace face, double reach, CellVisitor visitor) {
    double[] corners = face.corners;
    int lastRow = lastCell(north - face.least(1) + reach);
    for (int row = firstCell(north - face.greatest(1) - reach); row <= lastRow; row++) {
      double y = north - row * measures.cell;
      double least = Double.POSITIVE_INFINITY;
      double greatest = Double.NEGATIVE_INFINITY;
      for (int to = 0, from = 6; to < 9; from = to, to += 3) {
        double fromY = corners[from + 1] - y;
        double toY = corners[to + 1] - y;
        if (Math.min(fromY, toY) <= reach && Math.max(fromY, toY) >= -reach) {
          double start = endInBand(corners[from], fromY, corners[to], toY, reach);
          double end = endInBand(corners[to], toY, corners[from], fromY, reach);
          least = Math.min(least, Math.min(start, end));
          greatest = Math.max(greatest, Math.max(start, end));
        }
      }
      int lastColumn = lastCell(greatest + reach - west);
      for (int column = firstCell(least - reach - west); column <= lastColumn; column++) {
        visitor.visit(row * side + column, west + column * measures.cell, y);
      }
    }
  }

  /** The x of an edge's end, once the edge is cut down to the band in which |y| ≤ reach. */
  private static double endInBand(double x, double y, double otherX, double otherY, double reach) {
    return Math.abs(y) <= reach
        ? x
        : x + (otherX - x) * (Math.copySign(reach, y) - y) / (otherY - y);
  }

  private int firstCell(double metres) {
    return Math.max(0, (int) Math.ceil(metres / measures.cell));
  }

  private int lastCell(double metres) {
    return Math.min(side - 1, (int) Math.floor(metres / measures.cell));
  }
}
