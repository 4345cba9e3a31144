package dev.talus.internal.probe;

import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.TableIndex;

/** Finds the triangles near a vertical line in a placement that has no face grid, by its BVH. */
final class TiltedFaces {
  private final BvhTraversal search = new BvhTraversal();

  void prepare() {
    search.prepare();
  }

  void forget() {
    search.forget();
  }

  /** Also sets a transform to the item's. */
  void start(TableIndex table, int item, Transform transform, double x, double y, double reach) {
    search.alongRay(
        table.part(item).bvh(),
        table.transform(item, transform),
        x,
        y,
        table.bvh.top(),
        0,
        0,
        -1,
        Double.POSITIVE_INFINITY,
        reach + FaceGrid.SLACK);
  }

  /** The next triangle, or {@link BvhTraversal#DONE}. */
  int next() {
    return search.nextTriangle();
  }
}
