package dev.talus.internal.sweep;

import static dev.talus.internal.index.terrain.HeightBounds.PAGE;
import static dev.talus.internal.index.terrain.SlopingBounds.COARSE;
import static dev.talus.internal.index.terrain.SlopingBounds.FINE;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.sweep.ShapeQuery.MARGIN;

import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.index.terrain.PageBounds;
import dev.talus.internal.index.terrain.PlaneFitter;
import dev.talus.internal.index.terrain.SlopingBounds;
import dev.talus.internal.surface.CellCorners;
import dev.talus.internal.surface.Cells;

/**
 * Finds the terrain's triangles that a shape may meet, roughly in the order of its path.
 *
 * <p>The path is cut into slabs across the grid's axis along which it runs faster: pages, the two
 * levels of {@link SlopingBounds}, and single cells. A slab is opened only if the shape does not
 * clear its bound. Positions are in cells, <em>ahead</em> along that axis and <em>aside</em>.
 */
final class TerrainSearch {
  /** A path over no more cells than this reads them at once, which touches fewer cache lines. */
  private static final int FEW_CELLS = 16;

  /** In cells: a path no longer than this goes straight to the fine bounds. */
  private static final int SHORT_PATH = 24;

  private static final double ONE = 1L << SlopingBounds.POINT;

  private final CellCorners cell = new CellCorners();
  private final PlaneFitter fitter = new PlaneFitter();
  private final Contact trial = new Contact();

  /** 0 if ahead is along i, and 1 if it is along j. */
  private int axis;

  // The start, and cells a metre, along i and j.
  private double u;
  private double v;
  private double speedU;
  private double speedV;

  private double ahead;
  private double aheadSpeed;
  private double aheadReach;
  private double aside;
  private double asideSpeed;
  private double asideReach;

  /** Metres for a cell ahead. It is huge for a path that stays over one spot. */
  private double pace;

  private double asidePace;

  /** 1 above the ground and -1 below: a guess, on which only the speed depends. */
  private int side;

  void search(HeightBounds bounds, ShapeQuery query, ShapeQuery.Collector collector) {
    Cells cells = bounds.cells;
    aim(cells, query);
    int aheadCells = axis == 0 ? cells.columns : cells.rows;
    int asideCells = axis == 0 ? cells.rows : cells.columns;
    double aheadEnd = ahead + aheadSpeed * query.limit;
    double asideEnd = aside + asideSpeed * query.limit;
    int from = Math.max(0, floor((pace > 0 ? ahead : aheadEnd) - aheadReach));
    int to = floor((pace > 0 ? aheadEnd : ahead) + aheadReach);
    int left = Math.max(0, floor((asidePace > 0 ? aside : asideEnd) - asideReach));
    int right = floor((asidePace > 0 ? asideEnd : aside) + asideReach);
    int last = Math.min(to, aheadCells - 1);
    int rightmost = Math.min(right, asideCells - 1);
    if (from <= last && left <= rightmost) {
      long block = (last - from + 1L) * (rightmost - left + 1);
      int level = block <= FEW_CELLS ? 0 : last - from <= SHORT_PATH ? FINE : PAGE;
      slabs(bounds, query, collector, level, from, last, left, rightmost);
    }
    if (cells.clamps()) {
      if (from <= aheadCells && to >= aheadCells) {
        slabs(
            bounds, query, collector, 0, aheadCells, aheadCells, left, Math.min(right, asideCells));
      }
      if (left <= asideCells && right >= asideCells && from <= last) {
        slabs(bounds, query, collector, PAGE, from, last, asideCells, asideCells);
      }
    }
  }

  private void aim(Cells cells, ShapeQuery query) {
    u = cells.u(query.x);
    v = cells.v(query.y);
    speedU = query.dx * cells.perX;
    speedV = query.dy * cells.perY;
    double rounding = 1e-8 + (Math.abs(u) + Math.abs(v)) * 0x1p-48;
    double reachU = (query.collider.reachX + MARGIN) * Math.abs(cells.perX) + rounding;
    double reachV = (query.collider.reachY + MARGIN) * Math.abs(cells.perY) + rounding;
    boolean alongI = Math.abs(speedU) >= Math.abs(speedV);
    axis = alongI ? 0 : 1;
    ahead = alongI ? u : v;
    aheadSpeed = alongI ? speedU : speedV;
    aheadReach = alongI ? reachU : reachV;
    aside = alongI ? v : u;
    asideSpeed = alongI ? speedV : speedU;
    asideReach = alongI ? reachV : reachU;
    pace = Math.abs(aheadSpeed) > 1e-100 ? 1 / aheadSpeed : 1e100;
    asidePace = Math.abs(asideSpeed) > 1e-100 ? 1 / asideSpeed : 1e100;
    side = 1;
  }

  /** Any negative number stands for a position before the grid. */
  private static int floor(double cells) {
    return (int) Math.floor(cells);
  }

  /** Goes through the slabs of 2^level cells in a block of cells, whose ends are included. */
  private void slabs(
      HeightBounds bounds,
      ShapeQuery query,
      ShapeQuery.Collector collector,
      int level,
      int from,
      int to,
      int left,
      int right) {
    boolean forward = pace > 0;
    int slab = (forward ? from : to) >> level;
    for (int n = (to >> level) - (from >> level); n >= 0; n--, slab += forward ? 1 : -1) {
      int first = Math.max(from, slab << level);
      int last = Math.min(to, ((slab + 1) << level) - 1);
      double near = (first - aheadReach - ahead) * pace;
      double far = (last + 1 + aheadReach - ahead) * pace;
      double in = forward ? near : far;
      double out = forward ? far : near;
      in = in > 0 ? in : 0;
      out = out < query.limit ? out : query.limit;
      if (in > query.limit) {
        return;
      }
      double asideIn = aside + asideSpeed * in;
      double asideOut = aside + asideSpeed * out;
      int low = Math.max(left, floor((asideSpeed > 0 ? asideIn : asideOut) - asideReach));
      int high = Math.min(right, floor((asideSpeed > 0 ? asideOut : asideIn) + asideReach));
      if (level == 0) {
        cells(bounds.cells, query, collector, slab, low, high, in, out);
        continue;
      }
      for (int start = low, end; start <= high; start = end + 1) {
        // A window of the sloping bounds is two squares wide.
        end = Math.min(high, Math.min(start | MASK, (((start >> level) + 2) << level) - 1));
        if (!clears(bounds, query, level, first, start, in, out)) {
          int finer = level == PAGE ? COARSE : level == COARSE ? FINE : 0;
          slabs(bounds, query, collector, finer, first, last, start, end);
        }
      }
    }
  }

  /** Whether the shape stays clear of the bound that starts at a cell, between two distances. */
  private boolean clears(
      HeightBounds bounds,
      ShapeQuery query,
      int level,
      int first,
      int start,
      double in,
      double out) {
    int i = axis == 0 ? first : start;
    int j = axis == 0 ? start : first;
    if (i == bounds.cells.columns || j == bounds.cells.rows) {
      return false;
    }
    PageBounds page = bounds.ofPage(i, j);
    // A page without ground has no planes.
    if (level == PAGE || page.lowest > page.highest) {
      return bottom(query, in, out) > page.highest || top(query, in, out) < page.lowest;
    }
    SlopingBounds planes = bounds.sloping(page, side > 0);
    int slab = (first & MASK) >> level;
    int window = ((start & MASK) >> level) + 1;
    int place = SlopingBounds.place(axis, level, slab, window);
    if (planes.planes[place] == SlopingBounds.UNFITTED) {
      fitter.fit(bounds, i & ~MASK, j & ~MASK, planes, axis, level, slab, window);
    }
    int plane = planes.planes[place];
    double unit = 1 / planes.scale;
    double size = 1 << level;
    double perCell = unit / size;
    double aheadRise = 2 * SlopingBounds.halfAlong(plane) * perCell;
    double asideRise = SlopingBounds.across(plane) * ONE * perCell;
    double under =
        planes.base
            + SlopingBounds.height(plane) * unit
            + aheadRise * (ahead - (first & -(1 << level)) - size / 2)
            + asideRise * (aside - (start & -(1 << level)) - size / 2);
    double opening = side * query.dz - aheadRise * aheadSpeed - asideRise * asideSpeed;
    double riseI = axis == 0 ? aheadRise : asideRise;
    double riseJ = axis == 0 ? asideRise : aheadRise;
    return side * query.z - under + opening * (opening > 0 ? in : out)
        > thickness(bounds.cells, query, riseI, riseJ, side, out);
  }

  private static double bottom(ShapeQuery query, double in, double out) {
    return query.z + query.dz * (query.dz > 0 ? in : out) - clearance(query);
  }

  private static double top(ShapeQuery query, double in, double out) {
    return query.z + query.dz * (query.dz > 0 ? out : in) + clearance(query);
  }

  private static double clearance(ShapeQuery query) {
    return query.collider.reachZ + MARGIN + Math.abs(query.z) * 0x1p-48;
  }

  private void cells(
      Cells cells,
      ShapeQuery query,
      ShapeQuery.Collector collector,
      int slab,
      int low,
      int high,
      double in,
      double out) {
    double bottom = bottom(query, in, out);
    double top = top(query, in, out);
    for (int n = low; n <= high; n++) {
      int i = axis == 0 ? slab : n;
      int j = axis == 0 ? n : slab;
      if (!cell.load(cells, i, j)) {
        continue;
      }
      if (cell.isUnder(bottom)) {
        side = 1;
      } else if (cell.isOver(top)) {
        side = -1;
      } else {
        // The part of the path that is over this cell.
        double near = (n - asideReach - aside) * asidePace;
        double far = (n + 1 + asideReach - aside) * asidePace;
        double from = asidePace > 0 ? near : far;
        double to = asidePace > 0 ? far : near;
        triangles(cells, query, collector, i, j, from > in ? from : in, to < out ? to : out);
      }
    }
  }

  /** Hands over the triangles of the cell at hand whose planes the shape does not clear. */
  private void triangles(
      Cells cells,
      ShapeQuery query,
      ShapeQuery.Collector collector,
      int i,
      int j,
      double in,
      double out) {
    for (int half = 0; half < 2; half++) {
      double riseI = cell.riseAlongI(half);
      double riseJ = cell.riseAlongJ(cells, half);
      double over =
          query.z - cell.anchor(half) - riseI * (u - (i + 1 - half)) - riseJ * (v - (j + half));
      double opening = query.dz - riseI * speedU - riseJ * speedV;
      double least =
          Math.abs(over + opening * (in + out) * 0.5) - Math.abs(opening) * (out - in) * 0.5;
      if (least <= thickness(cells, query, riseI, riseJ, 1, out)) {
        cell.triangle(cells, half, query.x, query.y, query.z, trial.facet.corners);
        trial.face = FaceIds.ofTerrain(i, j, half);
        trial.latest = out;
        collector.meet(query, trial);
      }
    }
  }

  /** How far the centre must be over a plane, or with an up of -1 under its mirror image. */
  private static double thickness(
      Cells cells, ShapeQuery query, double riseI, double riseJ, int up, double distance) {
    double east = riseI * cells.perX;
    double north = riseJ * cells.perY;
    double margin = (MARGIN + distance * 0x1p-48) * (1 + Math.abs(east) + Math.abs(north));
    return query.collider.reach(-east, -north, up) + margin;
  }
}
