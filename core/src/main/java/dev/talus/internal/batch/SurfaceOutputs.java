package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/**
 * The caller's arrays for a batch of probes or rays. The three for normals come together or not at
 * all.
 */
public final class SurfaceOutputs {
  public final float[] heights;
  public final float @Nullable [] nx;
  public final float @Nullable [] ny;
  public final float @Nullable [] nz;
  public final int @Nullable [] materials;
  public final long @Nullable [] placements;

  private SurfaceOutputs(
      float[] heights,
      float @Nullable [] nx,
      float @Nullable [] ny,
      float @Nullable [] nz,
      int @Nullable [] materials,
      long @Nullable [] placements) {
    this.heights = heights;
    this.nx = nx;
    this.ny = ny;
    this.nz = nz;
    this.materials = materials;
    this.placements = placements;
  }

  public static SurfaceOutputs of(float[] heights) {
    return new SurfaceOutputs(heights, null, null, null, null, null);
  }

  public SurfaceOutputs withNormals(float[] nx, float[] ny, float[] nz) {
    return new SurfaceOutputs(heights, nx, ny, nz, materials, placements);
  }

  public SurfaceOutputs withMaterials(int[] materials) {
    return new SurfaceOutputs(heights, nx, ny, nz, materials, placements);
  }

  public SurfaceOutputs withPlacements(long[] placements) {
    return new SurfaceOutputs(heights, nx, ny, nz, materials, placements);
  }

  /** The length of the shortest array. */
  public int length() {
    int length = heights.length;
    if (nx != null && ny != null && nz != null) {
      length = Math.min(Math.min(length, nx.length), Math.min(ny.length, nz.length));
    }
    length = materials == null ? length : Math.min(length, materials.length);
    return placements == null ? length : Math.min(length, placements.length);
  }
}
