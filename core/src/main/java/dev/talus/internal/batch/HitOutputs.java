package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of hits. The distances go where a probe's heights would. */
public final class HitOutputs {
  public static final int NO_TRIANGLE = -1;

  public final SurfaceOutputs outputs;

  /** x, y and z. */
  public final double @Nullable [][] points;

  public final float @Nullable [][] contactNormals;
  public final int @Nullable [] triangles;
  public final boolean @Nullable [] backFaces;
  public final boolean @Nullable [] inside;

  private HitOutputs(
      SurfaceOutputs outputs,
      double @Nullable [][] points,
      float @Nullable [][] contactNormals,
      int @Nullable [] triangles,
      boolean @Nullable [] backFaces,
      boolean @Nullable [] inside) {
    this.outputs = outputs;
    this.points = points;
    this.contactNormals = contactNormals;
    this.triangles = triangles;
    this.backFaces = backFaces;
    this.inside = inside;
  }

  public static HitOutputs of(float[] distances) {
    return new HitOutputs(SurfaceOutputs.of(distances), null, null, null, null, null);
  }

  public HitOutputs with(SurfaceOutputs other) {
    return new HitOutputs(other, points, contactNormals, triangles, backFaces, inside);
  }

  public HitOutputs withPoints(double[] xs, double[] ys, double[] zs) {
    return new HitOutputs(
        outputs, new double[][] {xs, ys, zs}, contactNormals, triangles, backFaces, inside);
  }

  public HitOutputs withContactNormals(float[] nx, float[] ny, float[] nz) {
    return new HitOutputs(
        outputs, points, new float[][] {nx, ny, nz}, triangles, backFaces, inside);
  }

  public HitOutputs withTriangles(int[] numbers) {
    return new HitOutputs(outputs, points, contactNormals, numbers, backFaces, inside);
  }

  public HitOutputs withBackFaces(boolean[] flags) {
    return new HitOutputs(outputs, points, contactNormals, triangles, flags, inside);
  }

  public HitOutputs withInside(boolean[] flags) {
    return new HitOutputs(outputs, points, contactNormals, triangles, backFaces, flags);
  }

  public void setPoint(int at, double x, double y, double z) {
    if (points != null) {
      points[0][at] = x;
      points[1][at] = y;
      points[2][at] = z;
    }
  }

  /** Adding zero turns -0.0 into 0.0. */
  public void setNormal(int at, double x, double y, double z) {
    if (outputs.nx != null && outputs.ny != null && outputs.nz != null) {
      outputs.nx[at] = (float) x + 0f;
      outputs.ny[at] = (float) y + 0f;
      outputs.nz[at] = (float) z + 0f;
    }
  }

  public void setContactNormal(int at, double x, double y, double z) {
    if (contactNormals != null) {
      contactNormals[0][at] = (float) x + 0f;
      contactNormals[1][at] = (float) y + 0f;
      contactNormals[2][at] = (float) z + 0f;
    }
  }

  public void setSides(int at, boolean backFace, boolean startedInside) {
    if (backFaces != null) {
      backFaces[at] = backFace;
    }
    if (inside != null) {
      inside[at] = startedInside;
    }
  }

  /** The length of the shortest array. */
  public int length() {
    int length = outputs.length();
    for (int axis = 0; axis < 3; axis++) {
      length = points == null ? length : Math.min(length, points[axis].length);
      length = contactNormals == null ? length : Math.min(length, contactNormals[axis].length);
    }
    length = triangles == null ? length : Math.min(length, triangles.length);
    length = inside == null ? length : Math.min(length, inside.length);
    return backFaces == null ? length : Math.min(length, backFaces.length);
  }
}
