package dev.talus.bench;

import dev.talus.Detail;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.io.file.PathUtils;

/** Triangles and time against error on a real mountain, and the memory that a walk holds. */
final class MeshSuite implements Suite {
  private static final Path ALPS =
      Path.of(System.getProperty("talus.root", "."), "../shared/fixtures/dem/alps-montblanc.png");

  /** The file has no units. These give it the cell of three-second SRTM and Mont Blanc's height. */
  private static final double CELL = 90;

  private static final double METRES_A_LEVEL = 4808.0 / 65535;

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
  public void printOtherFigures() throws IOException {
    if (Files.exists(ALPS)) {
      printAlps();
    } else {
      System.out.println("\nNo level of detail is measured: " + ALPS + " is missing.");
    }
    if (Files.exists(MAPPINGS)) {
      printWalks();
    } else {
      System.out.println("\nNo walk is measured: resident pages are read from Linux's /proc.");
    }
  }

  private static void printAlps() throws IOException {
    Path directory = Files.createTempDirectory("talus-bench");
    try {
      TerrainFiles.importWorld(
          ALPS, directory, ImportOptions.defaults().withCell(CELL).withScale(METRES_A_LEVEL));
      try (World world = World.openReadOnly(directory);
          Snapshot now = world.snapshot()) {
        System.out.println("\n| Error | Triangles | Share | Median, ms |\n|---|--:|--:|--:|");
        for (double error : ERRORS) {
          printMesh(now, Math.round(error) + " m", Detail.within(error));
        }
        double middle = CELL * now.grid().columns() / 2;
        printMesh(
            now,
            "0 at the middle, 1 m more a km",
            Detail.within(0).withViewpoint(middle, middle, 0, 0.001));
      }
    } finally {
      PathUtils.deleteDirectory(directory);
    }
  }

  private static void printMesh(Snapshot now, String label, Detail detail) {
    Grid grid = now.grid();
    double[] millis = new double[WARM_UP_ROUNDS + Integer.getInteger("rounds", 21)];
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
        Rounds.Spread.of(Arrays.stream(millis).skip(WARM_UP_ROUNDS)).median());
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
    return new Walk(visited, mostHeld, mostKib, Rounds.Spread.of(moveMicros.build()).median());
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
