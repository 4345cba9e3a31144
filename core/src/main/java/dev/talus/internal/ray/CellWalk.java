package dev.talus.internal.ray;

import dev.talus.internal.index.HeightBounds;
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
   * Walks to the track's exit. Whole cells are tested, so that a hit has the same bits wherever the
   * walk began.
   *
   * @return whether the track goes on from there
   */
  static boolean run(Cells cells, GridRay track, Ray ray) {
    GridRay.Course u = track.u;
    GridRay.Course v = track.v;
    int i = u.cellBefore(track.t);
    int j = v.cellBefore(track.t);
    double in = Math.max(0, Math.max(u.entry(i), v.entry(j)));
    // 1 or -1 by the gap at the end of the cell before, and 0 if that had no ground.
    double sign = 0;
    while (true) {
      long exitU = Double.doubleToRawLongBits(u.exit(i));
      long exitV = Double.doubleToRawLongBits(v.exit(j));
      double out = Math.min(Double.longBitsToDouble(Math.min(exitU, exitV)), track.end);
      if (out >= in) {
        sign = cross(cells, track, ray, i, j, in, out, sign);
        if (ray.hit) {
          return false;
        }
        in = out;
      }
      if (out >= track.exit) {
        break;
      }
      int alongU = (int) (((exitU >> 1) - (exitV >> 1)) >> 63);
      i += (~u.forward | 1) & alongU;
      j += (~v.forward | 1) & ~alongU;
    }
    if (sign != 0) {
      track.side = sign > 0 ? HeightBounds.ABOVE : HeightBounds.BELOW;
    }
    track.t = track.exit;
    track.level = HeightBounds.FINEST;
    return track.exit < track.end;
  }

  /** Tests one cell between two times, and returns the gap's sign at the second. */
  private static double cross(
      Cells cells, GridRay track, Ray ray, int i, int j, double in, double out, double before) {
    long cell = cells.cell(i, j);
    if (cell < 0) {
      return 0;
    }
    long lower = cells.row(cell, 0);
    long upper = cells.row(cell, 1);
    double first = Cells.left(lower);
    double riseU = Cells.right(lower) - first;
    double riseV = Cells.left(upper) - first;
    // The cell is a plane plus a crease times the distance from its fold, a + lean * b - anti.
    double half = (Cells.right(upper) - first - riseU - riseV) * 0.5;
    double anti = cells.anti(i, j);
    double lean = 2 * anti - 1;
    double crease = half * lean;
    double a = track.u.start - i + track.u.speed * in;
    double b = track.v.start - j + track.v.speed * in;
    double span = out - in;
    double planeIn =
        track.z + track.dz * in - (first - half * anti + a * (riseU + half) + b * (riseV + half));
    double planeRise =
        span * (track.dz - track.u.speed * (riseU + half) - track.v.speed * (riseV + half));
    double foldIn = a + lean * b - anti;
    double foldRise = span * (track.u.speed + lean * track.v.speed);
    // Where the fold is crossed, or else any point on the way.
    double share = Math.abs(foldIn) / (Math.abs(foldIn) + Math.abs(foldIn + foldRise) + 1e-300);
    double gapIn = planeIn - crease * Math.abs(foldIn);
    double gapFold = planeIn + share * planeRise - crease * Math.abs(foldIn + share * foldRise);
    double gapOut = planeIn + planeRise - crease * Math.abs(foldIn + foldRise);
    double sign = before != 0 ? before : Math.copySign(1, gapIn);
    if (sign * gapIn > TOUCH && sign * gapFold > TOUCH && sign * gapOut > TOUCH) {
      return sign;
    }
    if (Double.isNaN(half)) {
      return 0;
    }
    double part;
    if (sign * gapIn <= TOUCH) {
      part = 0;
    } else if (sign * gapFold <= TOUCH) {
      part = share * Math.min(1, gapIn / (gapIn - gapFold));
    } else {
      part = share + (1 - share) * Math.min(1, gapFold / (gapFold - gapOut));
    }
    // Well inside the triangle that was hit. On the fold, that with the cell's edge of lesser j.
    double towards = lean * (foldIn + part * foldRise) > 0 ? 0.25 : -0.25;
    ray.hitGround(
        Math.min(track.skipped + (in + part * span), ray.range),
        cells.x(i + 0.5),
        cells.y(j + 0.5 + towards));
    return sign;
  }
}
