package dev.talus;

import dev.talus.internal.batch.SurfaceOutputs;

/**
 * The arrays for a batch of probes that wants more than heights. It holds the caller's arrays
 * without copying them, so make it once and use it for every batch.
 */
public final class Footing {
  final SurfaceOutputs outputs;

  private Footing(SurfaceOutputs outputs) {
    this.outputs = outputs;
  }

  /** Asks for ground levels in metres, NaN for no ground. */
  public static Footing of(float[] heights) {
    return new Footing(SurfaceOutputs.of(heights));
  }

  /** Also asks for the upward unit normal of what is stood on, NaN for no ground. */
  public Footing withNormals(Vectors normals) {
    return new Footing(outputs.withNormals(normals.view));
  }

  /** The same into parallel arrays. */
  public Footing withNormals(float[] nx, float[] ny, float[] nz) {
    return withNormals(Vectors.of(nx, ny, nz));
  }

  /** Also asks for the material of the cell or triangle, or {@link Snapshot#NO_MATERIAL}. */
  public Footing withMaterials(int[] materials) {
    return new Footing(outputs.withMaterials(materials));
  }

  /** Also asks for the id of the placement that is stood on, or {@link Placement#NONE}. */
  public Footing withPlacements(long[] ids) {
    return new Footing(outputs.withPlacements(ids));
  }
}
