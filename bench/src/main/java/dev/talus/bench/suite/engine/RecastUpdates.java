package dev.talus.bench.suite.engine;

import dev.talus.Box;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Row;
import dev.talus.recast.Navigation;
import dev.talus.recast.Route;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A snapshot and {@link Navigation#update} among gentle hills. The mesh covers all of the small
 * world, and a square kilometre of the large one, which is 16 times as much.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class RecastUpdates {
  private static final Memo<Integer, Hills> HILLS = new Memo<>(Hills::new);

  @Param({"256", "8192"})
  int size;

  private Hills hills;

  static List<Row> rows() {
    return List.of(
        crater("recast-crater", "a crater", "0.5"),
        crater("recast-pit", "a crater too steep to walk", "4"),
        Row.time(
            "recast-idle",
            "A snapshot and Recast's update when nothing has changed, on 8192²",
            "RecastUpdates.idle size=8192"),
        Row.time(
            "recast-route", "A route of 100 m in open country", "RecastUpdates.route size=8192"));
  }

  private static Row crater(String key, String what, String depth) {
    String benchmark = "RecastUpdates.crater depth=" + depth + " size=";
    return Row.cost(
            key,
            "Recast catches up after " + what + " on 8192², against 256²",
            benchmark + 8192,
            benchmark + 256)
        .atMost(2);
  }

  private static final class Hills {
    private static final double MARGIN = 16;

    private final World world;
    private final Navigation navigation;
    private final int metres;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Craters craters;

    Hills(int size) {
      metres = Math.min(size - 1, EngineWorlds.HILLS);
      world = EngineWorlds.gentle(size);
      navigation = Navigation.of(Walker.standard(), Box.of(0, 0, metres, metres));
      craters = new Craters(world, MARGIN, metres - MARGIN);
    }

    int catchUp() {
      try (Snapshot now = world.snapshot()) {
        return navigation.update(now);
      }
    }

    Route route() {
      double fromX = random.nextDouble(MARGIN, metres - MARGIN - 80);
      double fromY = random.nextDouble(MARGIN, metres - MARGIN - 60);
      try (Snapshot now = world.snapshot()) {
        double toZ = now.height(fromX + 80, fromY + 60);
        return navigation.route(
            fromX, fromY, now.height(fromX, fromY), fromX + 80, fromY + 60, toZ);
      }
    }
  }

  /** A crater with a radius of 3 m, which is not timed. */
  @State(Scope.Benchmark)
  public static class Crater {
    @Param({"0.5", "4"})
    double depth;

    @Setup(Level.Invocation)
    public void dig(RecastUpdates updates) {
      updates.hills.craters.dig(depth);
    }
  }

  @Setup
  public void open() {
    hills = HILLS.get(size);
    var _ = hills.catchUp();
  }

  /** So that the next benchmark does not share the disk with this one's writes. */
  @TearDown
  public void flush() {
    hills.world.flush();
  }

  @Benchmark
  public int crater(Crater crater) {
    return hills.catchUp();
  }

  @Benchmark
  public int idle() {
    return hills.catchUp();
  }

  @Benchmark
  public Route route() {
    return hills.route();
  }
}
