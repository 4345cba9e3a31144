package dev.talus.recast;

import dev.talus.recast.FloorGrid.Floor;
import dev.talus.recast.FloorGrid.Room;
import java.util.List;

/**
 * Marks the floors on which a walker does not fit. It applies the walker's own rules to the faces
 * themselves, so a door is as wide at any angle, and a ladder is not taken for stairs.
 */
final class Clearance {
  private static final int[][] NEIGHBOURS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

  private final NavMeasures measures;
  private final FloorGrid grid;
  private final FacePart part = new FacePart();

  /** The radius of the walker's inner half, as seen from anywhere in a cell. */
  private final double inner;

  private Clearance(NavMeasures measures, FloorGrid grid) {
    this.measures = measures;
    this.grid = grid;
    inner = (measures.walker.radius() + measures.cell) / 2;
  }

  static void mark(NavMeasures measures, FloorGrid grid, List<NavFace> faces) {
    Clearance clearance = new Clearance(measures, grid);
    faces.forEach(clearance::markTreads);
    faces.forEach(clearance::markBlocked);
  }

  private void markTreads(NavFace face) {
    if (face.kind != NavFace.Kind.GROUND || !measures.isGentle(face.normalZ)) {
      return;
    }
    grid.forCellsNear(
        face,
        inner,
        (cell, x, y) -> {
          double z = face.altitude(x, y);
          for (Floor floor = grid.highest(cell); floor != null; floor = floor.below) {
            if (z > floor.tread
                && z <= floor.z + measures.knee
                && part.of(face, x, y).isWithin(inner)) {
              floor.tread = z;
            }
          }
        });
  }

  private void markBlocked(NavFace face) {
    // The terrain meets only the walker's axis, so it matters only as a ledge to the next cell.
    boolean isTerrain = face.kind == NavFace.Kind.TERRAIN;
    double reach = isTerrain ? measures.cell : measures.clearance;
    boolean blocksTerrain = !isTerrain || !measures.isGentle(face.normalZ);
    grid.forCellsNear(
        face,
        reach,
        (cell, x, y) -> {
          for (Floor floor = grid.highest(cell); floor != null; floor = floor.below) {
            if (floor.face != face
                && (blocksTerrain || floor.face.kind != NavFace.Kind.TERRAIN)
                && floor.isWalkable
                && floor.room != Room.BLOCKED
                && blocks(face, floor, x, y, reach, 0)) {
              boolean clearly = blocks(face, floor, x, y, reach, leeway(cell, floor));
              floor.room = clearly ? Room.BLOCKED : Room.BARELY_BLOCKED;
            }
          }
        });
  }

  /** The leeway, in metres, is taken off the walker's trunk at both ends. */
  private boolean blocks(
      NavFace face, Floor floor, double x, double y, double reach, double leeway) {
    double head = floor.z + measures.head - leeway;
    if (face.lowest >= head) {
      return false;
    }
    double step = stepAnywhereNear(floor.rise()) + leeway;
    double knee = floor.z + step;
    if (face.highest <= knee || isRamp(face, floor, x, y, leeway)) {
      return false;
    }
    part.of(face, x, y).below(head).above(knee, 0, 0);
    if (floor.isGentle) {
      part.above(knee, floor.face.eastRise, floor.face.northRise);
    }
    return part.isWithin(Math.min(inner, reach))
        || part.above(floor.tread + step, 0, 0).isWithin(reach);
  }

  /** A route need not pass through a cell's middle, so on a slope less of the step is sure. */
  private double stepAnywhereNear(double rise) {
    double lower = rise * (0.5 + NavMeasures.OUTLINE_ERROR) * measures.cell;
    return Math.max(measures.knee / 2, measures.knee - lower);
  }

  /** Whether a face leads up gently from below the knee. */
  private boolean isRamp(NavFace face, Floor floor, double x, double y, double leeway) {
    if (!face.isFloor() || !measures.isGentle(face.normalZ)) {
      return false;
    }
    double knee = floor.z + stepAnywhereNear(floor.rise() + face.rise) + leeway;
    return face.plane(x, y) <= knee && part.of(face, x, y).below(knee).isWithin(measures.clearance);
  }

  /** By how much a walker's knee or head may differ between a floor and its neighbours. */
  private double leeway(int cell, Floor floor) {
    double most = 0;
    for (int[] way : NEIGHBOURS) {
      for (Floor next = grid.highest(cell, way[0], way[1]); next != null; next = next.below) {
        double up = Math.abs(next.z - floor.z);
        if (next.isWalkable && up <= measures.climb) {
          double bend =
              Math.abs(next.face.eastRise - floor.face.eastRise)
                  + Math.abs(next.face.northRise - floor.face.northRise);
          most = Math.max(most, Math.max(up, next.tread - floor.tread) + bend * measures.clearance);
        }
      }
    }
    return Math.min(most + floor.rise() * measures.cell, measures.climb);
  }
}
