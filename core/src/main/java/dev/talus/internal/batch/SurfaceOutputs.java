package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of probes or rays. */
public final class SurfaceOutputs {
  public final float[] heights;
  public final @Nullable VectorView normals;
  public final int @Nullable [] materials;
  public final long @Nullable [] placements;

  private SurfaceOutputs(
      float[] heights,
      @Nullable VectorView normals,
      int @Nullable [] materials,
      long @Nullable [] placements) {
    this.heights = heights;
    this.normals = normals;
    this.materials = materials;
    this.placements = placements;
  }

  public static SurfaceOutputs of(float[] heights) {
    return new SurfaceOutputs(heights, null, null, null);
  }

  public SurfaceOutputs withNormals(VectorView view) {
    return new SurfaceOutputs(heights, view.writable(), materials, placements);
  }

  public SurfaceOutputs withMaterials(int[] materials) {
    return new SurfaceOutputs(heights, normals, materials, placements);
  }

  public SurfaceOutputs withPlacements(long[] placements) {
    return new SurfaceOutputs(heights, normals, materials, placements);
  }

  /** The length of the shortest array. */
  public int length() {
    int length = normals == null ? heights.length : Math.min(heights.length, normals.size());
    length = materials == null ? length : Math.min(length, materials.length);
    return placements == null ? length : Math.min(length, placements.length);
  }
}
