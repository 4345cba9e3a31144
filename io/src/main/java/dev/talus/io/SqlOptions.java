package dev.talus.io;

import dev.talus.Area;
import dev.talus.Grid;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;

/** Choices for the jobs of a {@link SqlRegion}; each job ignores those of the others. Immutable. */
public final class SqlOptions {
  private static final Duration LONGEST = Duration.ofDays(1);

  /**
   * What a write-back does about OpenSimulator's baked terrain. OpenSimulator clamps brushed ground
   * to the region's limits around it, by default 100 m either way.
   */
  public enum BakedTerrain {
    /** Leaves it, and refuses ground that lies beyond those limits. */
    CHECK,
    /** Replaces it with the new ground, as the console's {@code terrain bake} does. */
    BAKE,
    /** Leaves it, however far the new ground is. */
    KEEP
  }

  final boolean force;
  final Function<Grid, Area> box;
  final Progress progress;
  final Duration interval;
  final Duration timeout;
  final BakedTerrain baked;

  private SqlOptions(
      boolean force,
      Function<Grid, Area> box,
      Progress progress,
      Duration interval,
      Duration timeout,
      BakedTerrain baked) {
    this.force = force;
    this.box = box;
    this.progress = progress;
    this.interval = interval;
    this.timeout = timeout;
    this.baked = baked;
  }

  /**
   * No force, the whole region, no progress reports, an interval of 200 ms, a timeout of 30 s, and
   * {@link BakedTerrain#CHECK}.
   */
  public static SqlOptions defaults() {
    return new SqlOptions(
        false,
        Grid::area,
        Progress.NONE,
        Duration.ofMillis(200),
        Duration.ofSeconds(30),
        BakedTerrain.CHECK);
  }

  /**
   * Whether to overwrite instead of failing with {@link SqlRegionException.Reason#CONFLICT}. A
   * forced push also compares every row with the world, and so mends any damage. Force does not
   * decide about {@linkplain #withBakedTerrain baked terrain}.
   */
  public SqlOptions withForce(boolean force) {
    return new SqlOptions(force, box, progress, interval, timeout, baked);
  }

  /**
   * Has a pull take only the samples between two opposite corners, in metres, borders included.
   * They keep their indices and positions, and the world has no ground outside them.
   */
  public SqlOptions withBox(double x0, double y0, double x1, double y1) {
    return new SqlOptions(
        force, grid -> grid.area(x0, y0, x1, y1), progress, interval, timeout, baked);
  }

  /** Who hears of progress. A job that makes several passes counts from zero in each. */
  public SqlOptions withProgress(Progress progress) {
    return new SqlOptions(force, box, progress, interval, timeout, baked);
  }

  /**
   * How long a {@link SqlTask} rests before it looks for changes again.
   *
   * @throws IllegalArgumentException unless it is from 1 ms to a day
   */
  public SqlOptions withInterval(Duration interval) {
    return new SqlOptions(force, box, progress, checked("an interval", interval), timeout, baked);
  }

  /**
   * How long to wait for the database to answer, before the job fails with {@link
   * SqlRegionException.Reason#DATABASE} or a task tries again. A connection that comes with a
   * network timeout of its own keeps that. Outside a task, the data source's own limit applies to
   * logging in.
   *
   * @throws IllegalArgumentException unless it is from 1 ms to a day
   */
  public SqlOptions withTimeout(Duration timeout) {
    return new SqlOptions(force, box, progress, interval, checked("a timeout", timeout), baked);
  }

  /** What a write-back does about OpenSimulator's baked terrain. */
  public SqlOptions withBakedTerrain(BakedTerrain baked) {
    return new SqlOptions(force, box, progress, interval, timeout, Objects.requireNonNull(baked));
  }

  private static Duration checked(String name, Duration time) {
    if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(name + " is from 1 ms to a day");
    }
    return time;
  }
}
