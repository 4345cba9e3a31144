package dev.talus.internal.index;

import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.TriangleMesh;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All the faces of a town: a BVH over its placements, each of which points to its mesh's BVH.
 * Placements are numbered from 0 in the order of their ids.
 */
public final class TownBvh {
  public static final TownBvh EMPTY = new TownBvh(new TreeMap<>(), Map.of());

  private final long[] ids;
  private final PlacedMesh[] placements;
  private final Bvh[] faces;
  private final Map<TriangleMesh, Bvh> ofMesh = new HashMap<>();
  private final Bvh top;

  private TownBvh(SortedMap<Long, PlacedMesh> town, Map<TriangleMesh, Bvh> known) {
    ids = town.keySet().stream().mapToLong(Long::longValue).toArray();
    placements = town.values().toArray(PlacedMesh[]::new);
    faces = new Bvh[ids.length];
    for (int n = 0; n < ids.length; n++) {
      faces[n] =
          ofMesh.computeIfAbsent(
              placements[n].mesh(),
              mesh ->
                  known.containsKey(mesh)
                      ? known.get(mesh)
                      : new Bvh(mesh.triangleCount(), mesh::enclose));
    }
    top = new Bvh(ids.length, (n, box) -> placements[n].transform().enclose(faces[n].bounds, box));
  }

  /** That of another town. It takes over the meshes' BVHs, so a change sorts no triangles. */
  public TownBvh with(SortedMap<Long, PlacedMesh> town) {
    return new TownBvh(town, ofMesh);
  }

  public boolean isEmpty() {
    return ids.length == 0;
  }

  /** The BVH over the placements, in the world's coordinates. */
  public Bvh top() {
    return top;
  }

  /** The BVH over a placement's triangles, in its mesh's coordinates. */
  public Bvh faces(int number) {
    return faces[number];
  }

  public PlacedMesh placement(int number) {
    return placements[number];
  }

  public long id(int number) {
    return ids[number];
  }
}
