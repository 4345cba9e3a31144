package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of hits. The distances go where a probe's heights would. */
public final class HitOutputs {
  public static final int NO_TRIANGLE = -1;

  public final SurfaceOutputs outputs;
  public final @Nullable VectorView points;
  public final @Nullable VectorView contactNormals;
  public final int @Nullable [] triangles;
  public final boolean @Nullable [] backFaces;
  public final boolean @Nullable [] inside;

  private HitOutputs(
      SurfaceOutputs outputs,
      @Nullable VectorView points,
      @Nullable VectorView contactNormals,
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

  public HitOutputs withPoints(VectorView view) {
    return new HitOutputs(outputs, view.writable(), contactNormals, triangles, backFaces, inside);
  }

  public HitOutputs withContactNormals(VectorView view) {
    return new HitOutputs(outputs, points, view.writable(), triangles, backFaces, inside);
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

  public void requireAccess() {
    VectorView.requireAccess(points);
    VectorView.requireAccess(outputs.normals);
    VectorView.requireAccess(contactNormals);
  }

  public void setPoint(int at, double x, double y, double z) {
    if (points != null) {
      points.set(at, x, y, z);
    }
  }

  public void setNormal(int at, double x, double y, double z) {
    if (outputs.normals != null) {
      outputs.normals.setNormal(at, x, y, z);
    }
  }

  public void setContactNormal(int at, double x, double y, double z) {
    if (contactNormals != null) {
      contactNormals.setNormal(at, x, y, z);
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
    length = points == null ? length : Math.min(length, points.size());
    length = contactNormals == null ? length : Math.min(length, contactNormals.size());
    length = triangles == null ? length : Math.min(length, triangles.length);
    length = inside == null ? length : Math.min(length, inside.length);
    return backFaces == null ? length : Math.min(length, backFaces.length);
  }
}
