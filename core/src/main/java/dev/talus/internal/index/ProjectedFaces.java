package dev.talus.internal.index;

import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/** The faces of a {@link FaceGrid} that is being built, numbered, in the grid's coordinates. */
final class ProjectedFaces {
  /** Bounds the rounding of a weight, as a share of the terms that make it up. */
  private static final double ROUNDING = 0x1p-21;

  /** Where the bound on a float height's error passes this, doubles work it out. */
  private static final double WORST_HEIGHT_ERROR = 1e-3;

  /**
   * A face with less area, for the square of its length, has weights that even doubles get wrong.
   */
  private static final double SLIVER = 1e-7;

  final double scale;
  final int count;
  final double[] corners;
  final boolean[] up;

  /** The box around all faces, with some slack. */
  final double west;

  final double south;
  final double width;
  final double depth;

  private final int[] triangles;
  private final MeshPart part;

  ProjectedFaces(MeshPart part, double scale) {
    this.part = part;
    this.scale = scale;
    TriangleMesh mesh = part.mesh;
    Transform scaled = new Transform().turned(1, 0).scaled(scale, scale, scale);
    corners = new double[Triangles.DOUBLES * mesh.triangleCount()];
    up = new boolean[mesh.triangleCount()];
    triangles = new int[up.length];
    double[] normal = new double[3];
    int face = 0;
    for (int triangle = 0; triangle < up.length; triangle++) {
      mesh.areaNormal(triangle, normal);
      int facing = Triangles.facing(normal, 0);
      if (facing != 0) {
        mesh.sortedCorners(triangle, scaled, corners, Triangles.DOUBLES * face);
        up[face] = facing > 0;
        triangles[face++] = triangle;
      }
    }
    count = face;
    west = moveToZero(0);
    south = moveToZero(1);
    width = extent(0);
    depth = extent(1);
  }

  /** Returns what it took from every corner's coordinate. */
  private double moveToZero(int axis) {
    double least = count == 0 ? 0 : corners[axis];
    for (int at = axis; at < Triangles.DOUBLES * count; at += 3) {
      least = corners[at] < least ? corners[at] : least;
    }
    least -= FaceGrid.UNIT;
    for (int at = axis; at < Triangles.DOUBLES * count; at += 3) {
      corners[at] -= least;
    }
    return least;
  }

  private double extent(int axis) {
    double greatest = 0;
    for (int at = axis; at < Triangles.DOUBLES * count; at += 3) {
      greatest = corners[at] > greatest ? corners[at] : greatest;
    }
    return greatest + FaceGrid.UNIT;
  }

  /** All faces, the lowest first, so that a probe finds its crossings nearly sorted. */
  int[] lowestFirst() {
    long[] keyed = new long[count];
    for (int face = 0; face < count; face++) {
      float lowest = (float) Triangles.least(corners, Triangles.DOUBLES * face + 2);
      keyed[face] = MedianSplits.key(lowest, face);
    }
    Arrays.sort(keyed);
    return Arrays.stream(keyed).mapToInt(key -> (int) key).toArray();
  }

  /** A height below every crossing with those of some faces that may be a solid's underside. */
  float belowUndersides(int[] some) {
    float lowest = Float.MAX_VALUE;
    for (int face : some) {
      if (!up[face] && part.uprightShell(triangles[face]) != MeshPart.SHEET) {
        lowest = Math.min(lowest, below(face));
      }
    }
    return lowest;
  }

  /** A height below every crossing with a face, however that is rounded. */
  float below(int face) {
    double least = Triangles.least(corners, Triangles.DOUBLES * face + 2);
    return (float) (least - allowance(least));
  }

  float above(int face) {
    double greatest = Triangles.greatest(corners, Triangles.DOUBLES * face + 2);
    return (float) (greatest + allowance(greatest));
  }

  private static double allowance(double height) {
    return Math.abs(height) * 1e-5 + 10 * WORST_HEIGHT_ERROR;
  }

  /** Writes a face's fields, for points measured from the centre of a leaf. */
  void pack(int face, GridSquare leaf, float[] packs, int at) {
    double[] t = corners;
    int a = Triangles.DOUBLES * face;
    double bx = t[a + 3] - t[a];
    double by = t[a + 4] - t[a + 1];
    double cx = t[a + 6] - t[a];
    double cy = t[a + 7] - t[a + 1];
    double area = bx * cy - by * cx;
    boolean sliver = !(Math.abs(area) > SLIVER * (bx * bx + by * by + cx * cx + cy * cy) + 1e-24);
    double per = sliver ? 0 : 1 / area;
    double toCentreX = leaf.centreX() - t[a];
    double toCentreY = leaf.centreY() - t[a + 1];
    double u0 = (toCentreX * cy - toCentreY * cx) * per;
    double v0 = (toCentreY * bx - toCentreX * by) * per;
    double slopes = (Math.abs(bx) + Math.abs(by) + Math.abs(cx) + Math.abs(cy)) * Math.abs(per);
    double reach = leaf.half() + FaceGrid.UNIT + 1e-6 * (Math.abs(toCentreX) + Math.abs(toCentreY));
    double margin =
        sliver
            ? Double.POSITIVE_INFINITY
            : ROUNDING * (slopes * reach + Math.abs(u0) + Math.abs(v0) + 1)
                + slopes * FaceGrid.SLACK;
    double riseB = t[a + 5] - t[a + 2];
    double riseC = t[a + 8] - t[a + 2];
    double heightError = margin * (Math.abs(riseB) + Math.abs(riseC)) + Math.ulp((float) t[a + 2]);

    packs[at + FacePack.U_X] = (float) (cy * per);
    packs[at + FacePack.U_Y] = (float) (-cx * per);
    packs[at + FacePack.U_0] = (float) u0;
    packs[at + FacePack.V_X] = (float) (-by * per);
    packs[at + FacePack.V_Y] = (float) (bx * per);
    packs[at + FacePack.V_0] = (float) v0;
    packs[at + FacePack.MARGIN] = (float) margin;
    packs[at + FacePack.Z_0] = heightError > WORST_HEIGHT_ERROR ? Float.NaN : (float) t[a + 2];
    packs[at + FacePack.Z_U] = (float) riseB;
    packs[at + FacePack.Z_V] = (float) riseC;

    packs[at + FacePack.TRIANGLE] = triangles[face];
  }
}
