package dev.talus.recast;

import static org.recast4j.recast.RecastConstants.RC_NULL_AREA;

import dev.talus.recast.FloorGrid.Floor;
import dev.talus.recast.FloorGrid.Room;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.ContourSet;
import org.recast4j.recast.Heightfield;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastArea;
import org.recast4j.recast.RecastCompact;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.RecastContour;
import org.recast4j.recast.RecastMesh;
import org.recast4j.recast.RecastRasterization;
import org.recast4j.recast.RecastRegion;
import org.recast4j.recast.Telemetry;

/** Has Recast turn the floors of a tile into polygons. */
final class VoxelTile {
  /** The most that Recast can link to in one cell. */
  private static final int MAX_STOREYS = RecastConstants.RC_NOT_CONNECTED;

  /** The area of a floor on which the walker does not fit, until the edges have been trimmed. */
  private static final int BLOCKED = 2;

  private VoxelTile() {}

  /**
   * Null if there is nowhere to stand.
   *
   * @throws IllegalStateException if the floors are too many or too far apart for Recast
   */
  static @Nullable TilePolygons build(NavTiling tiling, NavTiling.Key key, TileFaces source) {
    NavMeasures measures = tiling.measures();
    FloorGrid grid = new FloorGrid(tiling, key, source);
    DoubleSummaryStatistics altitudes = altitudes(grid, tiling, key);
    if (altitudes.getCount() == 0) {
      return null;
    }
    Clearance.mark(measures, grid, source.faces());

    Telemetry log = new Telemetry();
    CompactHeightfield field =
        RecastCompact.buildCompactHeightfield(
            log,
            1,
            (int) Math.ceil(measures.climb / measures.cellHeight),
            heightfield(measures, grid, altitudes));
    // Walls have their clearance already, so blocked floors go only after the other edges' trim.
    RecastArea.erodeWalkableArea(log, NavMeasures.EDGE_CELLS, field);
    for (int span = 0; span < field.spanCount; span++) {
      field.areas[span] = field.areas[span] == BLOCKED ? RC_NULL_AREA : field.areas[span];
    }
    // Of Recast's three partitions, only this one never makes regions with holes or overlaps.
    RecastRegion.buildRegionsMonotone(log, field, 0, Integer.MAX_VALUE);
    ContourSet contours = RecastContour.buildContours(log, field, NavMeasures.OUTLINE_ERROR, 0, 0);
    PolyMesh outlines = RecastMesh.buildPolyMesh(log, contours, TilePolygons.MAX_CORNERS);
    if (outlines.npolys == 0) {
      return null;
    }
    DetailHeights.Ground ground =
        (polygon, x, z, rough) -> altitude(field, outlines.regs[polygon], x, z, rough);
    return new TilePolygons(outlines, DetailHeights.of(outlines, measures, ground));
  }

  /** That of a region's floor. A polygon may stray from its region, and then the nearest counts. */
  private static double altitude(
      CompactHeightfield field, int region, double x, double z, double rough) {
    int last = field.width - field.borderSize - 1;
    int column = Math.min(field.borderSize + (int) (x / field.cs), last);
    int row = Math.min(field.borderSize + (int) (z / field.cs), last);
    CompactCell cell = field.cells[row * field.width + column];
    double nearest = Double.POSITIVE_INFINITY;
    for (int span = cell.index; span < cell.index + cell.count; span++) {
      double y = field.bmin[1] + field.spans[span].y * field.ch;
      if (field.spans[span].reg == region && region != RecastConstants.RC_MULTIPLE_REGS) {
        return y;
      }
      nearest = Math.abs(y - rough) < Math.abs(nearest - rough) ? y : nearest;
    }
    return cell.count == 0 ? rough : nearest;
  }

  /** Those of the walkable floors, which are checked against Recast's limits. */
  private static DoubleSummaryStatistics altitudes(
      FloorGrid grid, NavTiling tiling, NavTiling.Key key) {
    DoubleSummaryStatistics altitudes = new DoubleSummaryStatistics();
    long storeys = 0;
    for (int cell = 0; cell < grid.side * grid.side; cell++) {
      long before = altitudes.getCount();
      for (Floor floor = grid.highest(cell); floor != null; floor = floor.below) {
        if (floor.isWalkable) {
          altitudes.accept(floor.z);
        }
      }
      storeys = Math.max(storeys, altitudes.getCount() - before);
    }
    double range = altitudes.getMax() - altitudes.getMin();
    double mostRange = (RecastConstants.SPAN_MAX_HEIGHT - 4) * tiling.measures().cellHeight;
    if (storeys > MAX_STOREYS || range > mostRange) {
      throw new IllegalStateException(
          ("the tile at (%s, %s) has %s floors above each other within %s m, and Recast takes %s"
                  + " within %s m: give the region a top and a bottom")
              .formatted(
                  Math.round(tiling.west(key)),
                  Math.round(tiling.north(key)),
                  storeys,
                  Math.round(range),
                  MAX_STOREYS,
                  Math.round(mostRange)));
    }
    return altitudes;
  }

  private static Heightfield heightfield(
      NavMeasures measures, FloorGrid grid, DoubleSummaryStatistics altitudes) {
    float border = (float) (measures.borderCells * measures.cell);
    float far = (float) measures.tile + border;
    float bottom = (float) (altitudes.getMin() - measures.cellHeight);
    Heightfield field =
        new Heightfield(
            grid.side,
            grid.side,
            new float[] {-border, bottom, -border},
            new float[] {far, (float) altitudes.getMax(), far},
            (float) measures.cell,
            (float) measures.cellHeight,
            measures.borderCells);
    for (int row = 0; row < grid.side; row++) {
      for (int column = 0; column < grid.side; column++) {
        Floor floor = grid.highest(row * grid.side + column);
        for (; floor != null; floor = floor.below) {
          // What is left out here has its edges trimmed, like a hole.
          if (floor.isWalkable && floor.room != Room.BARELY_BLOCKED) {
            int top = (int) Math.round((floor.z - bottom) / measures.cellHeight);
            int area = floor.room == Room.BLOCKED ? BLOCKED : TilePolygons.WALKABLE;
            RecastRasterization.addSpan(field, column, row, top - 1, top, area, 0);
          }
        }
      }
    }
    return field;
  }
}
