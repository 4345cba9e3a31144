package dev.talus;

import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.store.Revision;

/** A {@link Snapshot}'s meshes at a level of detail. */
abstract sealed class MeshQueries extends RayQueries permits Snapshot {
  MeshQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
  }
}
