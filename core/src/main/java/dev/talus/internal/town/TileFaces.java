package dev.talus.internal.town;

import dev.talus.internal.kernel.Pack;
import java.util.Arrays;
import java.util.List;

/** The faces of a tile that is being built, numbered, with their corners in the world. */
final class TileFaces {
  /** Bounds the rounding of a weight, as a share of the terms that make it up. */
  private static final double ROUNDING = 0x1p-21;

  /** In metres. Where the bound on a float height's error passes this, doubles work it out. */
  private static final double WORST_HEIGHT_ERROR = 1e-3;

  /**
   * A face with less area, for the square of its length, has weights that even doubles get wrong.
   */
  private static final double SLIVER = 1e-7;

  final int count;
  final double[] corners;
  final boolean[] up;
  final long[] origins;
  private final int[] shells;

  TileFaces(List<Piece> pieces) {
    count = pieces.stream().mapToInt(piece -> piece.faces.size).sum();
    corners = new double[Body.CORNERS * count];
    up = new boolean[count];
    origins = new long[count];
    shells = new int[count];
    int face = 0;
    int firstShell = 0;
    for (int p = 0; p < pieces.size(); p++) {
      Piece piece = pieces.get(p);
      Shape shape = piece.body.placed.shape();
      int[] shellOfVertex = shape.shells();
      for (int n = 0; n < piece.faces.size; n++, face++) {
        up[face] = piece.faces.values[n] >= 0;
        int triangle = up[face] ? piece.faces.values[n] : ~piece.faces.values[n];
        piece.body.corners(triangle, corners, Body.CORNERS * face);
        origins[face] = (long) p << Integer.SIZE | triangle;
        shells[face] = firstShell + shellOfVertex[shape.triangles()[3 * triangle]];
      }
      firstShell += shellOfVertex.length;
    }
  }

  /** All faces, the lowest first, so that a probe finds its crossings nearly sorted. */
  int[] lowestFirst() {
    long[] keyed = new long[count];
    for (int face = 0; face < count; face++) {
      int bits = Float.floatToRawIntBits((float) Triangles.least(corners, Body.CORNERS * face + 2));
      keyed[face] = (long) (bits ^ (bits >> 31 & Integer.MAX_VALUE)) << Integer.SIZE | face;
    }
    Arrays.sort(keyed);
    return Arrays.stream(keyed).mapToInt(key -> (int) key).toArray();
  }

  /** Writes a face's fields, for points measured from the centre of a leaf. */
  void pack(int face, Square leaf, float[] packs, int at, int stride) {
    double[] t = corners;
    int a = Body.CORNERS * face;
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
    double reach = leaf.half() + 1e-6 * (Math.abs(toCentreX) + Math.abs(toCentreY));
    double margin =
        sliver
            ? Double.POSITIVE_INFINITY
            : ROUNDING * (slopes * reach + Math.abs(u0) + Math.abs(v0) + 1);
    double riseB = t[a + 5] - t[a + 2];
    double riseC = t[a + 8] - t[a + 2];
    boolean coarse = margin * (Math.abs(riseB) + Math.abs(riseC)) > WORST_HEIGHT_ERROR;

    packs[at + Pack.U_X * stride] = (float) (cy * per);
    packs[at + Pack.U_Y * stride] = (float) (-cx * per);
    packs[at + Pack.U_0 * stride] = (float) u0;
    packs[at + Pack.V_X * stride] = (float) (-by * per);
    packs[at + Pack.V_Y * stride] = (float) (bx * per);
    packs[at + Pack.V_0 * stride] = (float) v0;
    packs[at + Pack.MARGIN * stride] = (float) margin;
    packs[at + Pack.Z_0 * stride] = coarse ? Float.NaN : (float) t[a + 2];
    packs[at + Pack.Z_U * stride] = (float) riseB;
    packs[at + Pack.Z_V * stride] = (float) riseC;
    packs[at + Pack.SHELL * stride] = Float.intBitsToFloat(shells[face]);
    packs[at + Pack.FACE * stride] = Float.intBitsToFloat(face);
  }
}
