package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.talus.Grid;
import dev.talus.PageWindow;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.internal.store.file.MappingBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** What closing does to running queries, and what it gives back to the system. */
class ClosingTest {
  private static final int ROUNDS = Integer.getInteger("talus.closings", 6);
  private static final int SIDE = 385;
  private static final int COUNT = 64;

  private final Random random = new Random(1);
  private final float[] xs = floats(COUNT, 0, SIDE - 1);
  private final float[] ys = floats(COUNT, 0, SIDE - 1);
  private final Rays rays =
      Rays.of(
          xs,
          ys,
          floats(COUNT, 60, 70),
          floats(COUNT, -1, 1),
          floats(COUNT, -1, 1),
          floats(COUNT, -1, -0.2f));

  private final List<BiConsumer<Snapshot, float[]>> queries =
      List.of(
          (now, out) -> now.heights(xs, ys, out),
          (now, out) -> now.ground(Probe.collisionDown(), xs, ys, out),
          (now, out) -> now.land(xs, ys, 9, out),
          (now, out) -> now.cast(rays, Rays.Hits.of(out)),
          (now, out) -> now.sweep(Shape.sphere(1), rays, Rays.Hits.of(out)));

  @TempDir Path directory;

  private float[] floats(int count, float from, float to) {
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      values[n] = random.nextFloat(from, to);
    }
    return values;
  }

  /** All ground is far above the zeros that take a closed file's place. */
  @BeforeEach
  void create() {
    float[] heights = floats(SIDE * SIDE, 50, 52);
    World.create(directory, Grid.of(SIDE, SIDE), edit -> edit.setHeights(0, 0, SIDE, SIDE, heights))
        .close();
  }

  private float[] answer(int query, Snapshot now) {
    float[] out = new float[COUNT];
    queries.get(query).accept(now, out);
    return out;
  }

  private float[][] answers(World world) {
    float[][] all = new float[queries.size()][];
    try (Snapshot now = world.snapshot()) {
      Arrays.setAll(all, query -> answer(query, now));
    }
    return all;
  }

  @Test
  void aQueryIsRightOrFailsAndLeavesNothingWrongBehind() throws Exception {
    try (World writer = World.open(directory);
        ExecutorService threads = Executors.newCachedThreadPool()) {
      float[][] expected = answers(writer);
      for (int round = 0; round < ROUNDS; round++) {
        List<Future<?>> running = new ArrayList<>();
        try (World world = World.openReadOnly(directory)) {
          Snapshot doomed = world.snapshot();
          CountDownLatch started = new CountDownLatch(queries.size());
          for (int n = 0; n < queries.size(); n++) {
            int query = n;
            running.add(threads.submit(() -> askUntilClosed(query, doomed, expected, started)));
          }
          if (round % 3 == 0) {
            writer.compact();
            world.snapshot().close();
          }
          started.await();
          LockSupport.parkNanos(random.nextInt(2_000_000));
          if (round % 2 == 0) {
            doomed.close();
            // The next snapshot inherits the bounds that the queries were deriving.
            assertThat(answers(world)).isEqualTo(expected);
          }
        }
        System.gc();
        for (Future<?> query : running) {
          query.get();
        }
      }
    }
  }

  private void askUntilClosed(int query, Snapshot now, float[][] expected, CountDownLatch started) {
    started.countDown();
    try (PageWindow window = PageWindow.of(10)) {
      for (int n = 0; ; n = (n + 1) % COUNT) {
        assertThat(answer(query, now)).isEqualTo(expected[query]);
        window.moveTo(now, xs[n], ys[n]);
      }
    } catch (IllegalStateException e) {
      assertThat(e).hasMessageContaining("closed");
    }
  }

  /** So the space of a deleted file is free at once, with no help from the garbage collector. */
  @Test
  @EnabledOnOs(LINUX)
  void aClosedWorldHasNoFileOpenOrMappedWhoeverStillRefersToIt() throws Exception {
    try (PageWindow window = PageWindow.of(1000)) {
      try (World world = World.open(directory)) {
        world.publish(edit -> edit.fillHeights(0, 0, SIDE, SIDE, 1));
        window.moveTo(world.snapshot(), 0, 0);
        world.compact();
        world.snapshot().prepare();
        assertThat(filesInUse()).anyMatch(file -> file.endsWith("(deleted)"));
      }
      // A deleted file is let go on a thread of its own, so that no tick waits for that.
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("talus-unmap")) {
          thread.join();
        }
      }
      assertThat(filesInUse()).isEmpty();
    }
  }

  @Test
  void aCollectionIsAskedForOnlyWhenMappingsPileUp() {
    AtomicInteger collections = new AtomicInteger();
    MappingBudget budget = new MappingBudget(10, collections::incrementAndGet);
    for (int n = 0; n < 100; n++) {
      budget.mapped();
      budget.unmapped();
    }
    assertThat(collections).hasValue(0);
    for (int n = 0; n < 29; n++) {
      budget.mapped();
    }
    assertThat(collections).hasValue(2);
  }

  private List<String> filesInUse() throws IOException {
    List<String> files = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps")));
    for (String descriptor : Path.of("/proc/self/fd").toFile().list()) {
      try {
        files.add(Files.readSymbolicLink(Path.of("/proc/self/fd", descriptor)).toString());
      } catch (IOException _) {
        // It has been closed since the listing.
      }
    }
    String folder = directory.toRealPath().toString();
    return files.stream().filter(file -> file.contains(folder)).toList();
  }
}
