package dev.talus.recast;

import java.util.Arrays;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.PolyMeshDetail;

/** A tile in Recast's form, with x and z measured from the tile's north-west corner. */
record TilePolygons(PolyMesh outlines, PolyMeshDetail heights) {
  static final int MAX_CORNERS = 6;

  /** The area and the flags of every polygon. */
  static final int WALKABLE = 1;

  /** The tile in its place in Detour's mesh. */
  MeshData toDetour(NavMeasures measures, NavTiling.Key key) {
    float west = (float) (key.column() * measures.tile);
    float north = (float) (key.row() * measures.tile);
    float side = (float) measures.tile;
    NavMeshDataCreateParams params = new NavMeshDataCreateParams();
    params.tileX = key.column();
    params.tileZ = key.row();
    params.bmin = new float[] {west, outlines.bmin[1], north};
    params.bmax = new float[] {west + side, outlines.bmax[1], north + side};
    params.cs = (float) measures.cell;
    params.ch = (float) measures.cellHeight;
    params.walkableHeight = (float) measures.walker.height();
    params.walkableRadius = (float) measures.walker.radius();
    // Detour joins the edges of two tiles within twice this, which must not reach another storey.
    params.walkableClimb = (float) (measures.head / 3);
    params.buildBvTree = true;

    params.nvp = MAX_CORNERS;
    params.verts = outlines.verts;
    params.vertCount = outlines.nverts;
    params.polys = outlines.polys;
    params.polyCount = outlines.npolys;
    params.polyAreas = new int[outlines.npolys];
    Arrays.fill(params.polyAreas, WALKABLE);
    params.polyFlags = params.polyAreas;

    params.detailMeshes = heights.meshes;
    params.detailVerts = heights.verts.clone();
    params.detailVertsCount = heights.nverts;
    params.detailTris = heights.tris;
    params.detailTriCount = heights.ntris;
    for (int at = 0; at < 3 * heights.nverts; at += 3) {
      params.detailVerts[at] += west;
      params.detailVerts[at + 2] += north;
    }
    return NavMeshBuilder.createNavMeshData(params);
  }
}
