package com.example.crowd;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** Takes a directory for the world, which it makes if need be, and the seconds to run. */
public final class Simulator {
  private static final int PEOPLE = 50_000;
  private static final int TICKS_A_SECOND = 30;
  private static final long TICK_NANOS = 1_000_000_000 / TICKS_A_SECOND;

  private Simulator() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path directory = Path.of(args[0]);
    if (!Files.exists(directory)) {
      Valley.create(directory);
    }
    Process terraformer = Terraformer.start(directory);
    try (World world = World.openReadOnly(directory)) {
      World.warmUp();
      Errands errands = new Errands();
      Crowd crowd;
      Machinery machinery;
      Cursor start;
      try (Snapshot now = world.snapshot()) {
        now.prepare();
        machinery = new Machinery(now);
        start = now.cursor();
      }
      try (Snapshot now = world.snapshot(machinery.movers)) {
        errands.update(now);
        crowd = new Crowd(now, errands, PEOPLE, 1.0 / TICKS_A_SECOND);
      }
      if (!world.awaitRevisionAfter(start, Duration.ofMinutes(1))) {
        throw new IllegalStateException("the terraformer made no edit");
      }
      try (Snapshot now = world.snapshot()) {
        errands.update(now); // the craters that were dug meanwhile
      }
      run(world, errands, crowd, machinery, Integer.parseInt(args[1]) * TICKS_A_SECOND);
      try (Snapshot now = world.snapshot()) {
        System.out.printf(
            "Another process dug %d craters, which changed %d patches.%n",
            now.revision() - start.revision(), now.changedSince(start).patches().size());
      }
    } finally {
      // Even in mid-edit this loses nothing that was committed, and blocks nobody.
      terraformer.destroyForcibly();
    }
  }

  private static void run(World world, Errands errands, Crowd crowd, Machinery machinery, int ticks)
      throws InterruptedException {
    long[] nanos = new long[ticks];
    int shut = 0;
    int tiles = 0;
    Grenades grenades = new Grenades(1.0 / TICKS_A_SECOND);
    for (int tick = 0; tick < ticks; tick++) {
      long began = System.nanoTime();
      machinery.moveTo((double) tick / TICKS_A_SECOND);
      try (Snapshot now = world.snapshot(machinery.movers)) {
        tiles += errands.update(now);
        crowd.step(now);
        grenades.step(now);
        shut += machinery.doorBlocksTheView(now) ? 1 : 0;
        nanos[tick] = System.nanoTime() - began;
        if (crowd.underTheRider() != machinery.lift) {
          throw new IllegalStateException("the lift lost its rider in tick " + tick);
        }
        int buried = crowd.buried(now);
        if (buried > 0) {
          throw new IllegalStateException(buried + " people are under the ground in tick " + tick);
        }
      }
      Thread.sleep(Duration.ofNanos(began + TICK_NANOS - System.nanoTime()));
    }
    if (crowd.arrivals == 0) {
      throw new IllegalStateException("nobody found their way");
    }
    Arrays.sort(nanos);
    System.out.printf(
        "%,d people walked for %d ticks, ran %,d errands and jumped %,d times.%n",
        PEOPLE, ticks, crowd.arrivals, crowd.jumps);
    System.out.printf("Recast rebuilt %,d tiles of its mesh.%n", tiles);
    System.out.printf("Grenades bounced %,d times.%n", grenades.bounces);
    System.out.printf("The revolving door blocked the view in %d ticks.%n", shut);
    System.out.printf(
        "Of its %.1f ms, a tick used %.1f ms (median) and %.1f ms (99th percentile).%n",
        TICK_NANOS / 1e6, nanos[ticks / 2] / 1e6, nanos[ticks * 99 / 100] / 1e6);
  }
}
