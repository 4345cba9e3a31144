package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Detail;
import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.PageWindow;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries on the largest grid, and from many threads, in a heap of 256 MB. */
class SmallHeapTest {
  private static final int LARGEST = 262_145;
  private static final List<String> FLAGS =
      List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");

  @TempDir static Path directory;

  @BeforeAll
  static void createWorld() {
    World.create(directory, Grid.of(LARGEST, LARGEST), edit -> edit.fillHeights(9, 9, 2, 2, 5))
        .close();
  }

  @Test
  void aMeshIsMadeOrRefused() throws IOException {
    try (Jvm child = new Jvm(FLAGS, Meshes.class, directory)) {
      assertThat(child.line())
          .as("of everything")
          .contains("would not fit a heap of", "take a smaller part");
      assertThat(child.line())
          .as("of every cell of 2001 x 2001")
          .contains("would not fit a heap of");
      assertThat(child.line()).as("of every cell of 1025 x 1025").isEqualTo("2097152");
    }
  }

  static final class Meshes {
    private Meshes() {}

    public static void main(String[] args) {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        print(now, LARGEST, 1);
        print(now, 2001, 0);
        print(now, 1025, 0);
      }
    }

    private static void print(Snapshot now, int side, double error) {
      try {
        System.out.println(
            now.mesh(new Area(0, 0, side, side), Detail.within(error)).triangleCount());
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void fourFlatQuadsOf30KmFit(@TempDir Path plains) throws IOException {
    Editor<RuntimeException> quads =
        edit -> {
          for (int n = 1; n <= 4; n++) {
            edit.place(new Buildings().floor(0, 0, 30_000, 30_000, 3 * n).placed());
          }
        };
    World.create(plains, Grid.of(2, 2), quads).close();
    try (Jvm child = new Jvm(FLAGS, Plains.class, plains)) {
      assertThat(child.line()).isEqualTo("[12.0] [3.0] 8.0");
    }
  }

  static final class Plains {
    private Plains() {}

    public static void main(String[] args) {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        now.prepare();
        System.out.println(
            levels(now, Probe.collisionDown())
                + " "
                + levels(now, Probe.collisionUp())
                + " "
                + now.cast(20_000, 9000, 20, 0, 0, -1, 99));
      }
    }

    private static Set<Float> levels(Snapshot now, Probe probe) {
      return new Random(1)
          .doubles(10_000, 2, 29_998)
          .mapToObj(x -> now.ground(probe, x, 2 + x * 997 % 29_996))
          .collect(Collectors.toSet());
    }
  }

  @Test
  void aWindowHoldsEveryPage() throws IOException {
    try (Jvm child = new Jvm(FLAGS, Window.class, directory)) {
      assertThat(child.line()).isEqualTo("4194304 4194304 " + new Area(262_016, 262_016, 129, 129));
      assertThat(child.line()).isEqualTo("0 4194304");
    }
  }

  static final class Window {
    private Window() {}

    public static void main(String[] args) {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot();
          PageWindow window = PageWindow.of(1e6)) {
        window.moveTo(now, 0, 0);
        System.out.println(
            window.pages().size() + " " + window.entered().size() + " " + window.pages().getLast());
        window.moveTo(now, 1e7, 0);
        System.out.println(window.pages().size() + " " + window.left().size());
      }
    }
  }

  @Test
  void parkedThreadsKeepNoScratch() throws IOException {
    try (Jvm child = new Jvm(FLAGS, Parked.class, directory)) {
      assertThat(Long.parseLong(child.line()))
          .as("bytes kept for 1,000 threads")
          .isLessThan(8 << 20);
    }
  }

  static final class Parked {
    private Parked() {}

    public static void main(String[] args) throws InterruptedException {
      try (World world = World.openReadOnly(Path.of(args[0]));
          Snapshot now = world.snapshot()) {
        query(now);
        long before = liveBytes();
        Semaphore done = new Semaphore(0);
        CountDownLatch end = new CountDownLatch(1);
        for (int n = 0; n < 1000; n++) {
          Thread.startVirtualThread(
              () -> {
                query(now);
                done.release();
                try {
                  end.await();
                } catch (InterruptedException e) {
                  throw new AssertionError(e);
                }
              });
        }
        done.acquire(1000);
        System.out.println(liveBytes() - before);
        end.countDown();
      }
    }

    private static void query(Snapshot now) {
      assertThat(now.cast(50, 50, 10, 1, 0, -1, 100)).isPositive();
      assertThat(now.ground(Probe.collisionUp(), 50, 50)).isZero();
    }

    private static long liveBytes() {
      System.gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
  }
}
