package dev.talus.bench.suite;

import dev.talus.Detail;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Rounds;
import dev.talus.bench.harness.Spread;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Fixture;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Triangles and time against error on a real mountain, and the memory that a walk holds. */
public final class DetailSuite implements Suite {
  private static final double[] ERRORS = {0, 1, 2, 5, 10, 20, 50, 100};
  private static final int WARM_UP_ROUNDS = 5;
  private static final int WALK_SIZE = 8192;
  private static final int STRIDE = 100;
  private static final int SIGHT_POINTS = 65;
  private static final Path MAPPINGS = Path.of("/proc/self/smaps");

  @Override
  public String name() {
    return "meshes";
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    Fixture.ALPS
        .missing()
        .ifPresentOrElse(
            reason -> System.out.println("\nLevel of detail is skipped: " + reason),
            DetailSuite::printAlps);
    if (Files.exists(MAPPINGS)) {
      printWalks();
    } else {
      System.out.println("\nNo walk is measured: resident pages are read from Linux's /proc.");
    }
  }

  private static void printAlps() {
    Snapshot now = Scene.ALPS.snapshot();
    System.out.println("\n| Error | Triangles | Share | Median, ms |\n|---|--:|--:|--:|");
    for (double error : ERRORS) {
      printMesh(now, Math.round(error) + " m", Detail.within(error));
    }
    double middle = Scene.ALPS.terrain().extent() / 2;
    printMesh(
        now,
        "0 at the middle, 1 m more a km",
        Detail.within(0).withViewpoint(middle, middle, 0, 0.001));
  }

  private static void printMesh(Snapshot now, String label, Detail detail) {
    Grid grid = now.grid();
    double[] millis = new double[WARM_UP_ROUNDS + Rounds.COUNT];
    int triangles = 0;
    for (int round = 0; round < millis.length; round++) {
      long start = System.nanoTime();
      triangles = now.mesh(grid.area(), detail).triangleCount();
      millis[round] = (System.nanoTime() - start) / 1e6;
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %.1f%% | %.1f |%n",
        label,
        triangles,
        50.0 * triangles / ((grid.columns() - 1) * (grid.rows() - 1)),
        Spread.of(Arrays.stream(millis).skip(WARM_UP_ROUNDS)).median());
  }

  private static void printWalks() throws IOException {
    Path directory =
        TemporaryWorlds.create(
            Grid.of(WALK_SIZE, WALK_SIZE), edit -> edit.fillHeights(0, 0, WALK_SIZE, WALK_SIZE, 7));
    System.out.println(
        "\n| View distance | Pages visited | Most held | Most resident, MiB | With no window, MiB"
            + " | Median move, µs |\n|---|--:|--:|--:|--:|--:|");
    for (int distance : new int[] {60, 500}) {
      Walk windowed = walk(directory, distance, true);
      System.out.printf(
          Locale.ROOT,
          "| %d m | %d | %d | %.1f | %.1f | %.0f |%n",
          distance,
          windowed.visited,
          windowed.mostHeld,
          windowed.mostKib / 1024.0,
          walk(directory, distance, false).mostKib / 1024.0,
          windowed.moveMicros);
    }
  }

  /** A move's time counts only the moves that changed the window. */
  private record Walk(int visited, int mostHeld, long mostKib, double moveMicros) {}

  /** Goes from corner to corner, and at each step reads the ground all around. */
  private static Walk walk(Path directory, int distance, boolean windowed) throws IOException {
    int visited = 0;
    int mostHeld = 0;
    long mostKib = 0;
    DoubleStream.Builder moveMicros = DoubleStream.builder();
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot();
        PageWindow window = PageWindow.of(distance)) {
      for (int at = 0; at < WALK_SIZE; at += STRIDE) {
        long start = System.nanoTime();
        if (!windowed || window.moveTo(now, at, at)) {
          moveMicros.add((System.nanoTime() - start) / 1e3);
        }
        float[] heights = new float[SIGHT_POINTS * SIGHT_POINTS];
        double gap = 2.0 * distance / (SIGHT_POINTS - 1);
        now.heights(
            Lattice.of(at - distance, at - distance, gap, gap, SIGHT_POINTS, SIGHT_POINTS),
            heights);
        visited += window.entered().size();
        mostHeld = Math.max(mostHeld, window.pages().size());
        mostKib = Math.max(mostKib, residentKib(directory));
      }
    }
    return new Walk(visited, mostHeld, mostKib, Spread.of(moveMicros.build()).median());
  }

  /** How much of a world's page file this process has in memory. */
  private static long residentKib(Path directory) throws IOException {
    Pattern mapping =
        Pattern.compile(
            Pattern.quote(directory.getFileName() + "/pages-") + ".*?\\nRss: +(\\d+)",
            Pattern.DOTALL);
    return mapping
        .matcher(Files.readString(MAPPINGS))
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }
}
