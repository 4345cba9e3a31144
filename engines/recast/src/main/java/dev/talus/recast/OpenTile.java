package dev.talus.recast;

import static dev.talus.recast.TilePolygons.MAX_CORNERS;

import dev.talus.Snapshot;
import java.util.Arrays;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastConstants;

/** A tile of open country, which is one square and needs no voxels. */
final class OpenTile {
  /** The corners of a unit square, in Recast's order. */
  private static final int[][] CORNERS = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

  /** Marks a polygon's edge as being on the tile's side of the same number. */
  private static final int PORTAL = 0x8000;

  private OpenTile() {}

  static TilePolygons build(Snapshot now, NavTiling tiling, NavTiling.Key key, TileFaces source) {
    NavMeasures measures = tiling.measures();
    double west = tiling.west(key);
    double north = tiling.north(key);
    PolyMesh square = new PolyMesh();
    square.bmin[1] = Float.POSITIVE_INFINITY;
    square.bmax[1] = Float.NEGATIVE_INFINITY;
    for (NavFace face : source.faces()) {
      square.bmin[1] = Math.min(square.bmin[1], (float) face.lowest);
      square.bmax[1] = Math.max(square.bmax[1], (float) face.highest);
    }
    square.nverts = CORNERS.length;
    square.verts = new int[3 * CORNERS.length];
    square.npolys = 1;
    square.polys = new int[2 * MAX_CORNERS];
    Arrays.fill(square.polys, RecastConstants.RC_MESH_NULL_IDX);
    for (int corner = 0; corner < CORNERS.length; corner++) {
      int column = CORNERS[corner][0] * measures.tileCells;
      int row = CORNERS[corner][1] * measures.tileCells;
      double height = now.height(west + column * measures.cell, north - row * measures.cell);
      square.verts[3 * corner] = column;
      square.verts[3 * corner + 1] =
          (int) Math.round((height - square.bmin[1]) / measures.cellHeight);
      square.verts[3 * corner + 2] = row;
      square.polys[corner] = corner;
      square.polys[MAX_CORNERS + corner] = PORTAL | corner;
    }
    return new TilePolygons(
        square,
        DetailHeights.of(square, measures, (_, x, z, _) -> now.height(west + x, north - z)));
  }
}
