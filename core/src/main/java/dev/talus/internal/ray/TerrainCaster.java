package dev.talus.internal.ray;

import dev.talus.internal.index.HeightBounds;
import dev.talus.internal.index.RegionBounds;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.RayKernels;
import dev.talus.internal.kernel.RayPacket;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.surface.Cells;
import java.util.Arrays;

/**
 * Casts a block of rays at the terrain. A ray skips the squares of {@link HeightBounds} that it
 * clears, goes down a level where it does not, and at the finest goes to {@link CellWalk}.
 *
 * <p>Each step depends on the one before and ends in a choice that no processor can predict. So the
 * rays take their steps together, as {@link RayPacket}.
 */
final class TerrainCaster {
  /** Enough for their cache misses to overlap. */
  private static final int WALKS_TOGETHER = 16;

  private final GridRay[] tracks = new GridRay[RayBlock.RAYS];
  private final RayPacket packet = new RayPacket();
  private final RegionBounds regions = new RegionBounds();

  /** The rays that are among the bounds, and those that wait for a walk. */
  private final int[] flying = new int[RayPacket.LANES];

  private final int[] landing = new int[RayPacket.LANES];

  /** For each ray that has landed, where the four rows of heights ahead of it begin. */
  private final long[] firstRows = new long[RayPacket.LANES];

  /** Each lane's side again, so that a step does not bring the tracks into the cache. */
  private final int[] sides = new int[RayPacket.LANES];

  private final int[] lanes = new int[RayPacket.LANES];
  private int flyingCount;
  private int landingCount;

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  TerrainCaster() {
    Arrays.setAll(tracks, _ -> new GridRay());
  }

  void cast(HeightBounds bounds, Ray[] rays, int count) {
    Cells cells = bounds.cells;
    RayKernels kernels = Dispatch.forBatch().rays();
    packet.prepare(cells.columns, cells.rows);
    flyingCount = 0;
    landingCount = 0;
    for (int next = 0; next < count || flyingCount > 0; ) {
      while (next < count && flyingCount + landingCount < RayPacket.LANES) {
        launch(cells, rays[next], next++);
      }
      lookDown(bounds);
      kernels.step(packet, flyingCount);
      land(cells);
      if (landingCount >= Math.min(WALKS_TOGETHER, flyingCount)) {
        prefetch(cells);
        walkAll(cells, rays);
      }
    }
  }

  private void launch(Cells cells, Ray ray, int k) {
    if (ray.range >= 0 && !ray.hit && tracks[k].start(cells, ray)) {
      if (tracks[k].isUpright()) {
        castUpright(cells, ray);
      } else {
        takeOff(k);
      }
    }
  }

  /** By the height query, so that the two agree on every border and in every bit. */
  private static void castUpright(Cells cells, Ray ray) {
    double distance = (cells.surface.height(ray.x, ray.y) - ray.z) * ray.dz + 0.0;
    if (distance >= 0 && distance <= ray.range && cells.covers(ray.x, ray.y)) {
      ray.hitGround(distance, ray.x, ray.y);
    }
  }

  private void takeOff(int k) {
    tracks[k].board(packet, flyingCount);
    sides[flyingCount] = tracks[k].side;
    flying[flyingCount++] = k;
  }

  /** Takes out the rays that have ended or landed. */
  private void land(Cells cells) {
    double[] fields = packet.fields;
    int leaving = 0;
    // Backwards, so that the ray that fills a gap is one that stays.
    for (int lane = flyingCount - 1; lane >= 0; lane--) {
      lanes[leaving] = lane;
      leaving += (packet.level(lane) - HeightBounds.FINEST) >>> 31;
    }
    for (int n = 0; n < leaving; n++) {
      int lane = lanes[n];
      GridRay track = tracks[flying[lane]];
      track.t = fields[RayPacket.TIME + lane];
      track.exit = fields[RayPacket.EXIT + lane];
      long cell = cells.cell(packet.cell(RayPacket.U, lane), packet.cell(RayPacket.V, lane));
      firstRows[landingCount] = Math.max(0, cell - ((2 * PageLayout.ROW_BYTES) & ~track.v.forward));
      landing[landingCount] = flying[lane];
      landingCount += ~packet.level(lane) >>> 31;
      packet.copy(--flyingCount, lane);
      flying[lane] = flying[flyingCount];
      sides[lane] = sides[flyingCount];
    }
  }

  /** Looks up the bound of each ray's square. */
  private void lookDown(HeightBounds bounds) {
    for (int lane = lookDownAtKnown(bounds, 0); lane < flyingCount; ) {
      packet.fields[RayPacket.BOUND + lane] = anyBound(bounds, lane);
      lane = lookDownAtKnown(bounds, lane + 1);
    }
  }

  /**
   * Returns the first lane whose bound is not at hand. With no call in it, this loop keeps its
   * arrays in registers.
   */
  private int lookDownAtKnown(HeightBounds bounds, int from) {
    double[] fields = packet.fields;
    for (int lane = from, count = flyingCount; lane < count; lane++) {
      int level = packet.level(lane);
      int i = packet.cell(RayPacket.U, lane);
      int j = packet.cell(RayPacket.V, lane);
      float[] page = bounds.ofPageIfKnown(i, j);
      if (page == null || level > HeightBounds.PAGE) {
        return lane;
      }
      fields[RayPacket.BOUND + lane] = HeightBounds.within(page, i, j, level, sides[lane]);
    }
    return flyingCount;
  }

  private float anyBound(HeightBounds bounds, int lane) {
    int i = packet.cell(RayPacket.U, lane);
    int j = packet.cell(RayPacket.V, lane);
    if (packet.level(lane) == RegionBounds.LEVEL) {
      return regions.at(bounds, i, j, sides[lane]);
    }
    int level = Math.min(packet.level(lane), HeightBounds.PAGE);
    packet.fields[RayPacket.SIZE + lane] = 1 << level;
    return bounds.at(i, j, level, sides[lane]);
  }

  /** Touches the heights that the walks will want, so that their cache misses overlap. */
  private void prefetch(Cells cells) {
    long sum = 0;
    for (int n = 0; n < landingCount; n++) {
      long first = firstRows[n];
      sum += cells.row(first, 0) + cells.row(first, 1);
      sum += cells.row(first, 2) + cells.row(first, 3);
    }
    prefetched = sum;
  }

  private void walkAll(Cells cells, Ray[] rays) {
    for (int n = 0; n < landingCount; n++) {
      int k = landing[n];
      if (CellWalk.run(cells, tracks[k], rays[k])) {
        takeOff(k);
      }
    }
    landingCount = 0;
  }

  long vectorSteps() {
    return packet.vectorSteps;
  }
}
