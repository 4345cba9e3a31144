package dev.talus.recast;

import dev.talus.Walker;

/** A walker's measures as the mesh applies them. Lengths are metres unless they say cells. */
final class NavMeasures {
  /** A ledge or a door of exactly the walker's measure passes, as it does in a walk. */
  static final double TOLERANCE = 1e-3;

  /** How far, in cells, a polygon's edge may stray from the outline of the cells. */
  static final float OUTLINE_ERROR = 1;

  /** The cells that are given up along a drop, a hole or steep ground, to allow for that. */
  static final int EDGE_CELLS = 2;

  final Walker walker;
  final double cell;
  final double tile;

  /** Along a tile's side. Large cells get fewer, so that an edit does not rebuild a wide area. */
  final int tileCells;

  /** What is between these two above the feet is in the way. */
  final double knee;

  final double head;

  /**
   * The most by which the floors of two neighbouring cells differ if they are joined. It is
   * generous, since ledges are judged by their faces, but it never reaches another storey.
   */
  final double climb;

  /** Recast counts altitudes in this unit. */
  final double cellHeight;

  /**
   * How far a cell's middle must be from walls. A polygon's edge then comes at most a third of the
   * radius too near to a corner, which a walker slides round.
   */
  final double clearance;

  /** The cells beyond a tile that bear on it, and that Recast must therefore see. */
  final int borderCells;

  /** How far beyond a tile a face can matter to it. */
  final double margin;

  NavMeasures(Walker walker, double cell) {
    this.walker = walker;
    this.cell = cell;
    double radius = walker.radius();
    tileCells = Math.clamp(Math.round(24 * radius / cell), 32, 96);
    tile = tileCells * cell;
    knee = Math.clamp(walker.step(), 0.01, 0.9 * walker.height()) + TOLERANCE;
    head = walker.height() - TOLERANCE;
    double rise = cell * Math.tan(Math.toRadians(walker.steepestSlope()));
    climb = Math.max(knee, Math.min(knee + rise, head / 2));
    cellHeight = walker.height() / 64;
    clearance = Math.max(radius + cell / 2, radius * 2 / 3 + (0.5 + OUTLINE_ERROR) * cell);
    borderCells = EDGE_CELLS + 2 + (int) Math.ceil(radius / cell);
    margin = borderCells * cell + clearance;
  }

  boolean isGentle(double normalZ) {
    return normalZ >= walker.slopeCosine() - 1e-6;
  }
}
