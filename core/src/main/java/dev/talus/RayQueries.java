package dev.talus;

import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.store.Revision;

/** A {@link Snapshot}'s rays, sight lines and walking. */
abstract sealed class RayQueries extends ProbeQueries permits MeshQueries {
  RayQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
  }
}
