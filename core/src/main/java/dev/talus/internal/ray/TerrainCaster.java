package dev.talus.internal.ray;

import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.index.terrain.PageBounds;
import dev.talus.internal.index.terrain.PlaneFitter;
import dev.talus.internal.index.terrain.RegionBounds;
import dev.talus.internal.index.terrain.SlopingBounds;
import dev.talus.internal.surface.Cells;
import java.util.Arrays;

/**
 * Casts a block of rays at the terrain. A ray goes from page to page, through the slabs of those
 * whose range of heights it meets ({@link SlabWalk}), and cell by cell where it comes close to the
 * ground ({@link CellWalk}).
 */
final class TerrainCaster {
  private static final int REGION = 1 << RegionBounds.LEVEL;

  /** In metres: a ray that needs no walk this near to its start does not start on the ground. */
  private static final double NEAR = 0.1;

  /** Enough for their cache misses to overlap. */
  private static final int TOGETHER = 32;

  private final GridRay[] tracks = new GridRay[TOGETHER];
  private final RegionBounds regions = new RegionBounds();
  private final PlaneFitter fitter = new PlaneFitter();
  private final GroundStart start = new GroundStart();
  private final RimCaster rim = new RimCaster();

  /** The tracks that wait for a walk. */
  private final int[] queue = new int[TOGETHER];

  /** For each of those, where its first cell's heights are. */
  private final long[] firstCells = new long[TOGETHER];

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  TerrainCaster() {
    Arrays.setAll(tracks, _ -> new GridRay());
  }

  void cast(HeightBounds bounds, Ray[] rays, int from, int to) {
    for (int first = from; first < to; first += TOGETHER) {
      castTogether(bounds, rays, first, Math.min(TOGETHER, to - first));
    }
    for (int k = from; bounds.cells.clamps() && k < to; k++) {
      Ray ray = rays[k];
      if (ray.range >= 0 && (ray.dx != 0 || ray.dy != 0)) {
        rim.cast(bounds.cells, ray);
      }
    }
  }

  private void castTogether(HeightBounds bounds, Ray[] rays, int first, int count) {
    Cells cells = bounds.cells;
    int waiting = 0;
    for (int k = 0; k < count; k++) {
      queue[waiting] = k;
      waiting += begin(cells, rays[first + k], tracks[k]) ? 1 : 0;
    }
    while (waiting > 0) {
      waiting = advance(bounds, waiting);
      if (waiting > 1) {
        prefetch(cells, waiting);
      }
      waiting = walk(cells, rays, first, waiting);
    }
  }

  /** Takes each waiting track to its next walk, and returns how many have one. */
  private int advance(HeightBounds bounds, int count) {
    int waiting = 0;
    for (int n = 0; n < count; n++) {
      GridRay track = tracks[queue[n]];
      if (findStretch(bounds, track)) {
        track.u.locate(track.t);
        track.v.locate(track.t);
        firstCells[waiting] = bounds.cells.cell(track.u.cell, track.v.cell);
        queue[waiting++] = queue[n];
      }
    }
    return waiting;
  }

  /** Returns how many tracks go on. */
  private int walk(Cells cells, Ray[] rays, int first, int count) {
    int waiting = 0;
    for (int n = 0; n < count; n++) {
      int k = queue[n];
      GridRay track = tracks[k];
      Ray ray = rays[first + k];
      if (track.t < NEAR && !ray.groundSettled && start.settle(cells, ray)) {
        queue[waiting] = k;
        waiting += !ray.hit && track.start(cells, ray) ? 1 : 0;
        continue;
      }
      CellWalk.run(cells, track, ray, firstCells[n]);
      if (!ray.hit && track.walked < track.end) {
        track.t = Math.max(track.t, track.walked);
        track.side = track.sign == 0 ? track.side : track.sign;
        queue[waiting++] = k;
      }
    }
    return waiting;
  }

  /** Starts a ray's track, and says whether it has cells to cross. */
  private boolean begin(Cells cells, Ray ray, GridRay track) {
    if (!(ray.range >= 0) || ray.hit) {
      return false;
    }
    boolean onRim = cells.clamps() && RimCaster.covers(cells, ray.x, ray.y);
    if (onRim && !ray.groundSettled && start.settle(cells, ray)) {
      return !ray.hit && track.start(cells, ray) && !track.isUpright();
    }
    boolean overGrid = track.start(cells, ray);
    if (track.isUpright() && (onRim || cells.covers(ray.x, ray.y))) {
      castUpright(cells, ray);
    }
    return overGrid && !track.isUpright();
  }

  /** By the height query, so that the two agree on every border and in every bit. */
  private void castUpright(Cells cells, Ray ray) {
    double distance = (cells.surface.height(ray.x, ray.y) - ray.z) * ray.dz + 0.0;
    double x = ray.x;
    double y = ray.y;
    if (Math.abs(distance) < NEAR && !ray.groundSettled && start.settle(cells, ray)) {
      // On a fold, the position says best whose normal it is.
      ray.groundX = x;
      ray.groundY = y;
    } else if (distance >= 0 && distance <= ray.range) {
      ray.hitGround(distance, x, y);
    }
  }

  /** Finds the next stretch to walk, from the track's time in its page. False if there is none. */
  private boolean findStretch(HeightBounds bounds, GridRay track) {
    while (true) {
      double exitU = track.u.exitOfPage();
      double exitV = track.v.exitOfPage();
      double leave = Math.min(Math.min(exitU, exitV), track.end);
      if (leave >= track.t) {
        track.leave = leave;
        if (leave > track.walked && searchPage(bounds, track)) {
          return true;
        }
        track.t = leave;
      }
      if (leave >= track.end) {
        return false;
      }
      track.slabs.newPage();
      GridRay.Course crossing = exitU < exitV ? track.u : track.v;
      int before = crossing.page;
      crossing.page += crossing.way * CELLS;
      if ((before ^ crossing.page) >= REGION && !skipRegions(bounds, track)) {
        return false;
      }
    }
  }

  private boolean searchPage(HeightBounds bounds, GridRay track) {
    PageBounds page = bounds.ofPage(track.u.page, track.v.page);
    double middle = track.height((track.t + track.leave) * 0.5);
    double reach = Math.abs(track.dz) * (track.leave - track.t) * (0.5 + 0x1p-40) + track.clearance;
    if (middle - reach > page.highest || middle + reach < page.lowest) {
      return false;
    }
    track.unbroken = page.unbroken;
    SlopingBounds sloping = bounds.sloping(page, track.side > 0);
    while (!track.slabs.search(track, sloping)) {
      if (!track.slabs.fitMissingPlane(fitter, bounds, track, sloping)) {
        return false;
      }
    }
    return true;
  }

  /** Passes over the regions that the track clears. False if it ends there. */
  private boolean skipRegions(HeightBounds bounds, GridRay track) {
    GridRay.Course u = track.u;
    GridRay.Course v = track.v;
    while (true) {
      double leave =
          Math.max(
              track.t,
              Math.min(track.end, Math.min(u.exitOfSquare(REGION), v.exitOfSquare(REGION))));
      double lowest =
          Math.min(track.side * track.height(track.t), track.side * track.height(leave));
      if (!(lowest - track.clearance > regions.top(bounds, u.page, v.page, track.side > 0))) {
        return true;
      }
      if (leave >= track.end) {
        return false;
      }
      track.t = leave;
      boolean alongU = u.exitOfSquare(REGION) < v.exitOfSquare(REGION);
      (alongU ? u : v).leaveSquare(REGION);
      (alongU ? v : u).moveInSquare(REGION, leave);
    }
  }

  /** Touches the heights that the walks will want, so that their cache misses overlap. */
  private void prefetch(Cells cells, int count) {
    long sum = 0;
    for (int n = 0; n < count; n++) {
      GridRay.Course v = tracks[queue[n]].v;
      // Four rows: the cell's, and two more in the track's direction, as far as the page goes.
      int row = v.cell - v.page;
      int back = Math.max(0, Math.min(row - (2 & ~v.forward), CELLS - 3)) - row;
      if (firstCells[n] >= 0) {
        for (int up = 0; up < 4; up++) {
          sum += cells.row(firstCells[n], back + up);
        }
      }
    }
    prefetched = sum;
  }
}
