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
  private static final double METRES_A_SECOND = 1.4;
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
      Crowd crowd;
      Cursor start;
      try (Snapshot now = world.snapshot()) {
        crowd = new Crowd(now, PEOPLE, METRES_A_SECOND / TICKS_A_SECOND);
        start = now.cursor();
      }
      if (!world.awaitRevisionAfter(start, Duration.ofMinutes(1))) {
        throw new IllegalStateException("the terraformer made no edit");
      }
      run(world, crowd, Integer.parseInt(args[1]) * TICKS_A_SECOND);
      try (Snapshot now = world.snapshot()) {
        System.out.printf(
            "Another process changed %d patches in %d edits.%n",
            now.changedSince(start).patches().size(), now.revision() - start.revision());
      }
    } finally {
      // Even in mid-edit this loses nothing that was committed, and blocks nobody.
      terraformer.destroyForcibly();
    }
  }

  private static void run(World world, Crowd crowd, int ticks) throws InterruptedException {
    long[] nanos = new long[ticks];
    long turns = 0;
    for (int tick = 0; tick < ticks; tick++) {
      long began = System.nanoTime();
      try (Snapshot now = world.snapshot()) {
        turns += crowd.step(now);
        nanos[tick] = System.nanoTime() - began;
        int off = crowd.offTheGround(now);
        if (off > 0) {
          throw new IllegalStateException(off + " people are off the ground in tick " + tick);
        }
      }
      Thread.sleep(Duration.ofNanos(began + TICK_NANOS - System.nanoTime()));
    }
    Arrays.sort(nanos);
    System.out.printf(
        "%,d people walked for %d ticks, and turned %,d times.%n", PEOPLE, ticks, turns);
    System.out.printf(
        "Of a tick's %.1f ms, walking took %.1f ms (median), and at most %.1f ms in 19 ticks of 20.%n",
        TICK_NANOS / 1e6, nanos[ticks / 2] / 1e6, nanos[ticks * 19 / 20] / 1e6);
  }
}
