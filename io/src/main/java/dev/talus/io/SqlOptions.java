package dev.talus.io;

import dev.talus.Area;
import dev.talus.Grid;
import java.time.Duration;
import java.util.function.Function;

/** Choices for the jobs of a {@link SqlRegion}; each job ignores those of the others. Immutable. */
public final class SqlOptions {
  private static final Duration LONGEST_INTERVAL = Duration.ofDays(1);

  final boolean force;
  final Function<Grid, Area> box;
  final Progress progress;
  final Duration interval;

  private SqlOptions(
      boolean force, Function<Grid, Area> box, Progress progress, Duration interval) {
    this.force = force;
    this.box = box;
    this.progress = progress;
    this.interval = interval;
  }

  /** No force, the whole region, no progress reports, and an interval of 200 ms. */
  public static SqlOptions defaults() {
    return new SqlOptions(false, Grid::area, Progress.NONE, Duration.ofMillis(200));
  }

  /**
   * Whether to overwrite instead of failing with {@link SqlRegionException.Reason#CONFLICT}. A
   * forced push also compares every row with the world, and so mends any damage.
   */
  public SqlOptions withForce(boolean force) {
    return new SqlOptions(force, box, progress, interval);
  }

  /**
   * Has a pull take only the samples between two opposite corners, in metres, borders included.
   * They keep their indices and positions, and the world has no ground outside them.
   */
  public SqlOptions withBox(double x0, double y0, double x1, double y1) {
    return new SqlOptions(force, grid -> grid.area(x0, y0, x1, y1), progress, interval);
  }

  /** Who hears of progress. A job that makes several passes counts from zero in each. */
  public SqlOptions withProgress(Progress progress) {
    return new SqlOptions(force, box, progress, interval);
  }

  /**
   * How long a {@link SqlTask} rests before it looks for changes again.
   *
   * @throws IllegalArgumentException unless it is from 1 ms to a day
   */
  public SqlOptions withInterval(Duration interval) {
    if (interval.compareTo(Duration.ofMillis(1)) < 0 || interval.compareTo(LONGEST_INTERVAL) > 0) {
      throw new IllegalArgumentException("an interval is from 1 ms to a day");
    }
    return new SqlOptions(force, box, progress, interval);
  }
}
