package dev.talus.bench.suite.tick;

import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.TemporaryWorlds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Times a reader's tick, of a new snapshot and a probe and a ray for each of 1,000 characters all
 * over the world, after an edit, after one that adds a page file, and after compaction. Each timed
 * tick follows the pause of a 30 Hz server, since any pause leaves the caches cold, and growth and
 * compaction make one anyway.
 */
final class ReaderTicks {
  private static final int CHARACTERS = 1000;
  private static final int CYCLES = 15;
  private static final int EDITS_A_SAMPLE = 50;
  private static final long PAUSE_NS = 33_000_000;
  private static final int WARM_UP_TICKS = 2000;

  private final Battlefield field = new Battlefield();
  private final World reader = World.openReadOnly(field.directory);
  private final SplittableRandom random = new SplittableRandom(2);
  private final double[] xs = doubles(0, Battlefield.SIZE - 1);
  private final double[] ys = doubles(0, Battlefield.SIZE - 1);
  private final float[] results = new float[CHARACTERS];
  private final Rays.Hits hits = Rays.Hits.of(results);
  private final Rays shots;

  private ReaderTicks() {
    double[] eyes = new double[CHARACTERS];
    try (Snapshot now = reader.snapshot()) {
      for (int n = 0; n < CHARACTERS; n++) {
        eyes[n] = now.height(xs[n], ys[n]) + 1.7;
      }
    }
    shots =
        Rays.of(xs, ys, eyes, doubles(-1, 1), doubles(-1, 1), doubles(-0.1, 0.1)).withRange(300);
  }

  private double[] doubles(double from, double to) {
    return random.doubles(CHARACTERS, from, to).toArray();
  }

  static void print(Targets targets) {
    World.warmUp();
    new ReaderTicks().measure(targets);
  }

  private void measure(Targets targets) {
    for (int n = 0; n < WARM_UP_TICKS; n++) {
      var _ = tick();
    }
    List<Long> edits = new ArrayList<>();
    List<Long> growths = new ArrayList<>();
    List<Long> compactions = new ArrayList<>();
    for (int cycle = 0; cycle < CYCLES; cycle++) {
      // Each snapshot makes the next edit of its pages add copies, until the file is full.
      List<Snapshot> pins = new ArrayList<>();
      for (long files = TemporaryWorlds.pageFiles(field.directory); growths.size() == cycle; ) {
        pins.add(field.world.snapshot());
        field.world.edit(field.crater());
        if (TemporaryWorlds.pageFiles(field.directory) > files) {
          growths.add(tickAfterAPause());
        } else if (pins.size() % EDITS_A_SAMPLE == 0) {
          edits.add(tickAfterAPause());
        } else {
          var _ = tick();
        }
      }
      pins.forEach(Snapshot::close);
      field.world.compact();
      compactions.add(tickAfterAPause());
    }
    reader.close();
    field.world.close();
    System.out.printf(
        Locale.ROOT,
        "%nA reader's tick takes %.0f µs after an edit, %.0f after growth and %.0f after"
            + " compaction.%n",
        median(edits),
        median(growths),
        median(compactions));
    String label = "A reader's tick after %s, against one after an edit";
    targets.add(label.formatted("growth"), median(growths) / median(edits), Target.atMost(2));
    targets.add(
        label.formatted("compaction"), median(compactions) / median(edits), Target.atMost(2));
  }

  private long tickAfterAPause() {
    LockSupport.parkNanos(PAUSE_NS);
    return tick();
  }

  private long tick() {
    long start = System.nanoTime();
    try (Snapshot now = reader.snapshot()) {
      now.ground(Probe.collisionDown(), xs, ys, results);
      now.cast(shots, hits);
    }
    return System.nanoTime() - start;
  }

  /** In microseconds. */
  private static double median(List<Long> times) {
    return times.stream().sorted().toList().get(times.size() / 2) / 1e3;
  }
}
