package dev.talus.internal.ray;

import dev.talus.internal.surface.Cells;

/**
 * Follows a track cell by cell, watching the sign of its height above the ground. That gap is
 * linear between a cell's borders and its fold, and the sign is carried from cell to cell, so no
 * ray slips between two triangles.
 */
final class CellWalk {
  /** In metres: a gap this small is a hit, so that rays aimed at an outer edge do not miss it. */
  private static final double TOUCH = 1e-8;

  private CellWalk() {}

  /**
   * Walks from the track's cell to its exit, or to a hit. Whole cells are tested, so that a hit has
   * the same bits wherever the walk began.
   *
   * @param first where that cell's heights are
   */
  static void run(Cells cells, GridRay track, Ray ray, long first) {
    GridRay.Course u = track.u;
    GridRay.Course v = track.v;
    int i = u.cell;
    int j = v.cell;
    long cell = first;
    double in = Math.max(0, Math.max(u.entry(i), v.entry(j)));
    double exitU = u.exit(i);
    double exitV = v.exit(j);
    double sign = in == track.walked ? track.sign : 0;
    while (true) {
      double border = Math.min(exitU, exitV);
      double out = border < track.leave ? border : track.leave;
      if (cell < 0) {
        sign = 0;
      } else if (out >= in) {
        long lower = cells.row(cell, 0);
        long upper = cells.row(cell, 1);
        double corner = Cells.left(lower);
        double riseU = Cells.right(lower) - corner;
        double riseV = Cells.left(upper) - corner;
        // The cell is a plane plus a crease times the distance from its fold, a + lean * b - anti.
        double half = (Cells.right(upper) - corner - riseU - riseV) * 0.5;
        double slopeU = riseU + half;
        double slopeV = riseV + half;
        double anti = cells.anti(i, j);
        double lean = 2 * anti - 1;
        double crease = half * lean;
        double a = u.start - i + u.speed * in;
        double b = v.start - j + v.speed * in;
        double span = out - in;
        double planeIn = track.height(in) - (corner - half * anti + a * slopeU + b * slopeV);
        double planeRise = span * (track.dz - u.speed * slopeU - v.speed * slopeV);
        double foldIn = a + lean * b - anti;
        double foldRise = span * (u.speed + lean * v.speed);
        // Where the fold is crossed, or else any point on the way.
        double share = Math.abs(foldIn) / (Math.abs(foldIn) + Math.abs(foldIn + foldRise) + 1e-300);
        double gapIn = planeIn - crease * Math.abs(foldIn);
        double gapFold = planeIn + share * planeRise - crease * Math.abs(foldIn + share * foldRise);
        double gapOut = planeIn + planeRise - crease * Math.abs(foldIn + foldRise);
        sign = sign != 0 ? sign : Math.copySign(1, gapIn);
        if (Double.isNaN(half)) {
          sign = 0;
        } else if (touches(sign * gapIn, sign * gapFold, sign * gapOut)) {
          double part = partToHit(sign * gapIn, share, sign * gapFold, sign * gapOut);
          hit(cells, track, ray, i, j, in + part * span, lean * (foldIn + part * foldRise));
          return;
        }
      }
      in = out > in ? out : in;
      if (out >= track.exit || out >= track.leave) {
        track.walked = out;
        track.sign = sign;
        return;
      }
      if (exitU < exitV) {
        i += u.way;
        exitU = u.exit(i);
        cell = track.unbroken ? Cells.beside(cell, u.way, 0) : cells.cell(i, j);
      } else {
        j += v.way;
        exitV = v.exit(j);
        cell = track.unbroken ? Cells.beside(cell, 0, v.way) : cells.cell(i, j);
      }
    }
  }

  /** In one branch, since which of the gaps closes cannot be predicted. */
  private static boolean touches(double in, double fold, double out) {
    return (isTouch(in) | isTouch(fold) | isTouch(out)) < 0;
  }

  /** Negative if so. */
  private static long isTouch(double gap) {
    return Double.doubleToRawLongBits(gap - TOUCH);
  }

  /** How much of the way through a cell comes before the hit. The fold is a share of the way on. */
  private static double partToHit(double gapIn, double share, double gapFold, double gapOut) {
    if (gapIn < TOUCH) {
      return 0;
    }
    // The two sides of the fold are weighed by 1 and 0, which costs less than a wrong guess.
    double near = (int) (isTouch(gapFold) >>> 63);
    double far = 1 - near;
    double from = near * gapIn + far * gapFold;
    double root = from / (from - (near * gapFold + far * gapOut));
    return far * share + (near * share + far * (1 - share)) * (root < 1 ? root : 1);
  }

  /**
   * The hit is {@code beyond} the cell's fold towards greater j, or before it if that is negative.
   */
  private static void hit(
      Cells cells, GridRay track, Ray ray, int i, int j, double t, double beyond) {
    double distance = track.skipped + t;
    // Well inside the triangle that was hit. On the fold, that with the cell's edge of lesser j.
    double back = Math.copySign(0.25, 0 - beyond);
    ray.hitGround(
        distance < ray.range ? distance : ray.range, cells.x(i + 0.5), cells.y(j + 0.5 - back));
  }
}
