package dev.talus.recast;

import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * All that one tile is made from.
 *
 * @param isOpen whether that is only terrain, all of which can be walked on
 */
record TileFaces(List<NavFace> faces, boolean isOpen) {
  private static final int TERRAIN_LAYER = 1;

  static TileFaces read(Snapshot now, NavTiling tiling, NavTiling.Key key, List<NavFace> town) {
    boolean seesTerrain = (tiling.measures().walker.layers() & TERRAIN_LAYER) != 0;
    TerrainFaces terrain =
        seesTerrain ? TerrainFaces.read(now, tiling.surroundings(key)) : TerrainFaces.NONE;
    List<NavFace> faces = new ArrayList<>(terrain.faces());
    faces.addAll(town);
    return new TileFaces(
        faces,
        town.isEmpty()
            && terrain.isWhole()
            && faces.stream().allMatch(face -> isWalkable(face, tiling)));
  }

  private static boolean isWalkable(NavFace face, NavTiling tiling) {
    return tiling.measures().isGentle(face.normalZ)
        && face.lowest >= tiling.region().minZ()
        && face.highest <= tiling.region().maxZ();
  }

  /** A hash of 64 bits, which tells whether an edit near the tile has reached it. */
  long fingerprint() {
    long hash = 1;
    for (NavFace face : faces) {
      hash = mix(hash, face.kind.name().hashCode());
      for (double coordinate : face.corners) {
        hash = mix(hash, Double.doubleToLongBits(coordinate));
      }
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash ^ value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
