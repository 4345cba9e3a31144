package dev.talus.proptest.support;

import dev.talus.Fold;
import dev.talus.Grid;
import java.util.Arrays;
import java.util.List;

/**
 * The surface by its definition, slowly and in doubles: plain arrays, and the plane through three
 * corners. It takes only the grid's numbers from core.
 */
public final class Reference {
  public final Grid grid;
  public final float[] heights;
  public final int[] materials;
  public final boolean[] holes;

  public Reference(Grid grid) {
    this.grid = grid;
    heights = new float[grid.columns() * grid.rows()];
    Arrays.fill(heights, grid.defaultHeight());
    materials = new int[(grid.columns() - 1) * (grid.rows() - 1)];
    holes = new boolean[materials.length];
  }

  public Reference copy() {
    Reference copy = new Reference(grid);
    System.arraycopy(heights, 0, copy.heights, 0, heights.length);
    System.arraycopy(materials, 0, copy.materials, 0, materials.length);
    System.arraycopy(holes, 0, copy.holes, 0, holes.length);
    return copy;
  }

  public int sample(int i, int j) {
    return (j - grid.firstJ()) * grid.columns() + i - grid.firstI();
  }

  public int cell(int i, int j) {
    return (j - grid.firstJ()) * (grid.columns() - 1) + i - grid.firstI();
  }

  /**
   * The ground at a point.
   *
   * @param scale the sum of the corners' absolute heights, by which float errors are judged
   * @param offFold how far the point is from the fold, in cells
   */
  public record Ground(
      double height,
      List<Double> normal,
      int material,
      double scale,
      double offFold,
      boolean clamped) {}

  /** Returns null where there is no ground. */
  public Ground at(double x, double y) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      return null;
    }
    double freeU = (x - grid.originX()) / grid.stepX();
    double freeV = (y - grid.originY()) / grid.stepY();
    double u = Math.clamp(freeU, grid.firstI(), grid.lastI());
    double v = Math.clamp(freeV, grid.firstJ(), grid.lastJ());
    boolean clamped =
        isPastRounding(u - freeU, grid.stepX()) || isPastRounding(v - freeV, grid.stepY());
    int i = (int) Math.min(Math.floor(u), grid.lastI() - 1);
    int j = (int) Math.min(Math.floor(v), grid.lastJ() - 1);
    double[] p00 = corner(i, j, 0, 0);
    double[] p10 = corner(i, j, 1, 0);
    double[] p01 = corner(i, j, 0, 1);
    double[] p11 = corner(i, j, 1, 1);
    double scale = Math.abs(p00[2]) + Math.abs(p10[2]) + Math.abs(p01[2]) + Math.abs(p11[2]);
    if ((clamped && !grid.clamps()) || holes[cell(i, j)] || Double.isNaN(scale)) {
      return null;
    }
    double a = u - i;
    double b = v - j;
    boolean main =
        grid.fold() == Fold.MAIN
            || (grid.fold() == Fold.CHECKERBOARD && Math.floorMod(i + j, 2) == 0);
    double[][] triangle;
    if (main) {
      triangle = a >= b ? new double[][] {p00, p10, p11} : new double[][] {p00, p11, p01};
    } else {
      triangle = a + b <= 1 ? new double[][] {p00, p10, p01} : new double[][] {p10, p11, p01};
    }
    double[] n = upwardNormal(triangle);
    double[] p = triangle[0];
    double height =
        p[2] - (n[0] * (a * grid.stepX() - p[0]) + n[1] * (b * grid.stepY() - p[1])) / n[2];
    return new Ground(
        height,
        List.of(n[0], n[1], n[2]),
        materials[cell(i, j)],
        scale,
        Math.abs(main ? a - b : a + b - 1),
        clamped);
  }

  /** A micrometre or a millionth of a cell outside is still on the border. */
  private static boolean isPastRounding(double cells, double step) {
    return Math.abs(cells) > 1e-3 || (Math.abs(cells) > 1e-6 && Math.abs(cells * step) > 1e-6);
  }

  private double[] corner(int i, int j, int right, int up) {
    return new double[] {
      right * grid.stepX(), up * grid.stepY(), heights[sample(i + right, j + up)]
    };
  }

  private static double[] upwardNormal(double[][] t) {
    double[] e = {t[1][0] - t[0][0], t[1][1] - t[0][1], t[1][2] - t[0][2]};
    double[] f = {t[2][0] - t[0][0], t[2][1] - t[0][1], t[2][2] - t[0][2]};
    double[] n = {e[1] * f[2] - e[2] * f[1], e[2] * f[0] - e[0] * f[2], e[0] * f[1] - e[1] * f[0]};
    double length = Math.copySign(Math.sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]), n[2]);
    return new double[] {n[0] / length, n[1] / length, n[2] / length};
  }
}
