package dev.talus.internal.probe;

import static dev.talus.internal.batch.Positions.DOUBLES;
import static dev.talus.internal.probe.ProbeBlock.POINTS;

import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Surface;

/** Works out the optional answers of a block of probes: normals, materials and placements. */
final class FootingWriter {
  private final float[] nx = new float[POINTS];
  private final float[] ny = new float[POINTS];
  private final float[] nz = new float[POINTS];
  private final int[] materials = new int[POINTS];
  private final long[] placements = new long[POINTS];
  private final Transform transform = new Transform();
  private final double[] normal = new double[3];

  void write(
      Surface surface,
      TownIndex town,
      ProbeBlock.Points points,
      int count,
      SurfaceOutputs out,
      int at) {
    if (out.normals != null) {
      surface.normals(DOUBLES, points.xs, points.ys, 0, count, nx, ny, nz);
    }
    if (out.materials != null) {
      surface.materials(DOUBLES, points.xs, points.ys, 0, count, materials);
    }
    for (int k = 0; k < count; k++) {
      placements[k] = 0;
      if (points.faces[k] != TownIndex.NO_FACE) {
        describeFace(town, points.faces[k], k);
      } else if (Float.isNaN(points.levels[k])) {
        nx[k] = Float.NaN;
        ny[k] = Float.NaN;
        nz[k] = Float.NaN;
        materials[k] = Surface.NO_MATERIAL;
      }
    }
    if (out.normals != null) {
      out.normals.write(nx, ny, nz, at, count);
    }
    if (out.materials != null) {
      System.arraycopy(materials, 0, out.materials, at, count);
    }
    if (out.placements != null) {
      System.arraycopy(placements, 0, out.placements, at, count);
    }
  }

  /** Adding zero turns -0.0 into 0.0, as for rays. */
  private void describeFace(TownIndex town, long face, int k) {
    town.normal(face, transform, normal);
    nx[k] = (float) normal[0] + 0f;
    ny[k] = (float) normal[1] + 0f;
    nz[k] = (float) normal[2] + 0f;
    materials[k] = town.material(face);
    placements[k] = town.id(face);
  }
}
