package dev.talus.internal.detail;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.IntList;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Gathers the triangles that reach into a box into one mesh, in the world's coordinates. */
public final class TriangleCollector {
  private final Box box;
  private final BoxBuilder scratch = new BoxBuilder();
  private final double[] corners = new double[Triangles.DOUBLES];
  private final IntList triangles = new IntList();
  private final IntList materials = new IntList();
  private double[] vertices = new double[48];
  private int vertexCount;

  public TriangleCollector(Box box) {
    this.box = box;
  }

  /** Takes those of a mesh that is in the world's coordinates already. */
  public void add(TriangleMesh mesh) {
    add(mesh, Transform.of(Pose.IDENTITY), IntStream.range(0, mesh.triangleCount()));
  }

  /** Takes those of a town, in the order of the placements' ids. */
  public void add(TownIndex town, int layers) {
    BvhTraversal search = new BvhTraversal();
    for (TownIndex.Item item : town.itemsNear(box, own -> (own & layers) != 0)) {
      MeshPart part = item.table().part(item.number());
      Transform transform = item.table().transform(item.number(), new Transform());
      BoxBuilder shared = within(transform.enclose(part.mesh.bounds(), new BoxBuilder()));
      search.inBox(part.bvh(), transform.encloseInMesh(shared, new BoxBuilder()));
      add(
          part.mesh,
          transform,
          IntStream.generate(search::nextTriangle)
              .takeWhile(triangle -> triangle != BvhTraversal.DONE)
              .sorted());
    }
  }

  /**
   * The box, cut down to some limits, since a far side would take in everything once it is tilted.
   */
  private BoxBuilder within(BoxBuilder limits) {
    return new BoxBuilder()
        .add(
            clamp(box.minX(), limits, 0),
            clamp(box.minY(), limits, 1),
            clamp(box.minZ(), limits, 2))
        .add(
            clamp(box.maxX(), limits, 0),
            clamp(box.maxY(), limits, 1),
            clamp(box.maxZ(), limits, 2));
  }

  private static double clamp(double side, BoxBuilder limits, int axis) {
    return Math.clamp(side, limits.min(axis), limits.max(axis));
  }

  private void add(TriangleMesh mesh, Transform transform, IntStream candidates) {
    Map<Integer, Integer> numbers = new HashMap<>();
    candidates.forEach(
        triangle -> {
          mesh.corners(triangle, transform, 0, 0, 0, corners, 0);
          scratch
              .clear()
              .add(corners[0], corners[1], corners[2])
              .add(corners[3], corners[4], corners[5])
              .add(corners[6], corners[7], corners[8]);
          if (scratch.build().intersects(box)) {
            for (int corner = 0; corner < 3; corner++) {
              int at = 3 * corner;
              int vertex =
                  mesh.triangles()[
                      3 * triangle + (transform.isMirrored() ? (3 - corner) % 3 : corner)];
              triangles.add(numbers.computeIfAbsent(vertex, _ -> addVertex(at)));
            }
            materials.add(mesh.materials()[triangle]);
          }
        });
  }

  private int addVertex(int at) {
    MeshLimit.require(Math.max(vertexCount + 1, materials.size / 2), 0, "take a smaller box");
    if (3 * vertexCount == vertices.length) {
      vertices = Arrays.copyOf(vertices, 2 * vertices.length);
    }
    System.arraycopy(corners, at, vertices, 3 * vertexCount, 3);
    return vertexCount++;
  }

  public TriangleMesh build() {
    return TriangleMesh.owning(
        Arrays.copyOf(vertices, 3 * vertexCount), triangles.toArray(), materials.toArray());
  }
}
