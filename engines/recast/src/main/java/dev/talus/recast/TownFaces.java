package dev.talus.recast;

import dev.talus.Box;
import dev.talus.Collision;
import dev.talus.Movers;
import dev.talus.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The faces of the stored placements that a walker meets, sorted into tiles. So a tile costs only
 * its own share of a large mesh, and a placement that has gone is still known by its tiles.
 */
final class TownFaces {
  private final NavTiling tiling;
  private final Map<NavTiling.Key, SortedMap<Long, List<NavFace>>> byTile = new HashMap<>();
  private final Map<Long, Set<NavTiling.Key>> tilesById = new HashMap<>();

  TownFaces(NavTiling tiling) {
    this.tiling = tiling;
  }

  /** In the order of the placements' ids, whatever the order in which they came. */
  List<NavFace> in(NavTiling.Key key) {
    SortedMap<Long, List<NavFace>> parts = byTile.get(key);
    return parts == null ? List.of() : parts.values().stream().flatMap(List::stream).toList();
  }

  Set<Long> ids() {
    return tilesById.keySet();
  }

  /** Returns the tiles that had it, if any. */
  Set<NavTiling.Key> remove(long id) {
    Set<NavTiling.Key> keys = tilesById.remove(id);
    if (keys == null) {
      return Set.of();
    }
    for (NavTiling.Key key : keys) {
      byTile.computeIfPresent(
          key,
          (_, parts) -> {
            parts.remove(id);
            return parts.isEmpty() ? null : parts;
          });
    }
    return keys;
  }

  /** Takes a placement that it does not hold, and returns the tiles that it matters to. */
  Set<NavTiling.Key> add(long id, Placement placement) {
    if (Movers.isMover(id)
        || (placement.layers() & tiling.measures().walker.layers()) == 0
        || !placement.bounds().intersects(tiling.surroundings())) {
      return Set.of();
    }
    Set<NavTiling.Key> keys = new HashSet<>();
    for (NavFace face : faces(placement)) {
      tiling.forEachNear(
          Box.of(face.least(0), face.least(1), face.greatest(0), face.greatest(1)),
          key -> {
            keys.add(key);
            byTile
                .computeIfAbsent(key, _ -> new TreeMap<>())
                .computeIfAbsent(id, _ -> new ArrayList<>())
                .add(face);
          });
    }
    tilesById.put(id, keys);
    return keys;
  }

  private static List<NavFace> faces(Placement placement) {
    double[] vertices = verticesInWorld(placement);
    int[] triangles = placement.mesh().triangles();
    double[] scales = placement.scales();
    // A mirrored mesh keeps its outside, so its corners run the other way.
    int second = scales[0] * scales[1] * scales[2] < 0 ? 2 : 1;
    NavFace.Kind upFacing =
        placement.collision() == Collision.WALL ? NavFace.Kind.WALL : NavFace.Kind.GROUND;
    List<NavFace> faces = new ArrayList<>();
    for (int at = 0; at < triangles.length; at += 3) {
      double[] corners =
          NavFace.corners(
              vertices, triangles[at], triangles[at + second], triangles[at + 3 - second]);
      NavFace face = new NavFace(corners, upFacing);
      if (face.isFloor() || placement.collision() != Collision.GROUND) {
        faces.add(face);
      }
    }
    return faces;
  }

  private static double[] verticesInWorld(Placement placement) {
    double[] matrix = placement.matrix();
    double[] vertices = placement.mesh().vertices();
    for (int at = 0; at < vertices.length; at += 3) {
      double x = vertices[at];
      double y = vertices[at + 1];
      double z = vertices[at + 2];
      for (int axis = 0; axis < 3; axis++) {
        vertices[at + axis] =
            matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
      }
    }
    return vertices;
  }
}
