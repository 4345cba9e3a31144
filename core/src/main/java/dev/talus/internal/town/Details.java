package dev.talus.internal.town;

import static dev.talus.internal.kernel.Positions.DOUBLES;
import static dev.talus.internal.town.ProbeBlock.POINTS;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Surface;

/** Works out the optional answers of a block of probes: normals, materials and placements. */
final class Details {
  private final float[] nx = new float[POINTS];
  private final float[] ny = new float[POINTS];
  private final float[] nz = new float[POINTS];
  private final int[] materials = new int[POINTS];
  private final long[] placements = new long[POINTS];
  private final double[] normal = new double[3];

  void write(
      Surface surface, TownIndex index, ProbeBlock.Points points, int count, Outputs out, int at) {
    if (out.nx != null) {
      Dispatch.forBatch().normals(surface, DOUBLES, points.xs, points.ys, 0, count, nx, ny, nz);
    }
    if (out.materials != null) {
      Dispatch.forBatch().materials(surface, DOUBLES, points.xs, points.ys, 0, count, materials);
    }
    for (int k = 0; k < count; k++) {
      placements[k] = 0;
      if (points.faces[k] != Hits.NO_FACE) {
        describeFace(index, points.faces[k], k);
      } else if (Float.isNaN(points.levels[k])) {
        nx[k] = Float.NaN;
        ny[k] = Float.NaN;
        nz[k] = Float.NaN;
        materials[k] = Point.NO_MATERIAL;
      }
    }
    if (out.nx != null && out.ny != null && out.nz != null) {
      System.arraycopy(nx, 0, out.nx, at, count);
      System.arraycopy(ny, 0, out.ny, at, count);
      System.arraycopy(nz, 0, out.nz, at, count);
    }
    if (out.materials != null) {
      System.arraycopy(materials, 0, out.materials, at, count);
    }
    if (out.placements != null) {
      System.arraycopy(placements, 0, out.placements, at, count);
    }
  }

  private void describeFace(TownIndex index, long face, int k) {
    Body body = index.slots.get(Hits.slot(face)).body;
    int triangle = Hits.triangle(face);
    body.normal(triangle, normal);
    nx[k] = (float) normal[0];
    ny[k] = (float) normal[1];
    nz[k] = (float) normal[2];
    materials[k] = body.placed.shape().materials()[triangle];
    placements[k] = body.id;
  }
}
