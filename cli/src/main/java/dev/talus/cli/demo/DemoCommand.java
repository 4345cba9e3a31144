package dev.talus.cli.demo;

import dev.talus.Lattice;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import dev.talus.io.PictureOptions;
import dev.talus.io.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "demo",
    description =
        "Generates an island and a town, queries them, edits them while a second process reads, prints speeds and writes a picture.")
public final class DemoCommand implements Callable<Integer> {
  private static final int POINTS = 1 << 16;
  private static final Duration TIMING = Duration.ofMillis(600);
  private static final int MAP_COLUMNS = 64;
  private static final int MAP_ROWS = 24;
  private static final int PIT = 512;

  private final Streams streams;

  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description =
          "Keeps the world as DIR/island and its picture as DIR/island.png. Default: keeps only the picture, as a temporary file.")
  private @Nullable Path directory;

  public DemoCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (directory != null) {
      Path island = directory.resolve("island");
      Path picture = directory.resolve("island.png");
      if (Files.exists(picture)) {
        throw new IOException(picture + " already exists: choose another directory");
      }
      tour(island, picture);
      streams.line("To see the island in your browser: ./talus view " + shellWord(island));
    } else {
      Path temporary = Files.createTempDirectory("talus-demo");
      Path picture = Files.createTempFile("talus-island-", ".png");

      // Ctrl-C ends the JVM without running the finally below.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(temporary, picture)));
      try {
        tour(temporary, picture);
      } finally {
        discard(temporary, picture);
      }
      streams.line(
          "To keep the island and see it in your browser: ./talus demo out && ./talus view out/island");
    }
    return ExitCode.OK;
  }

  private static String shellWord(Path path) {
    String text = path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Deletes the temporary world, and the picture's file if nothing was drawn into it. */
  private static void discard(Path world, Path picture) {
    FileUtils.deleteQuietly(world.toFile());
    if (picture.toFile().length() == 0) {
      FileUtils.deleteQuietly(picture.toFile());
    }
  }

  private void tour(Path island, Path picture) throws IOException {
    try (World world = World.create(island, Island.GRID, Island::build);
        Snapshot before = world.snapshot()) {
      streams.line(
          "An island of %s x %s samples in %s pages, up to %s m high:\n"
              .formatted(
                  Island.SIZE,
                  Island.SIZE,
                  before.storedPages(),
                  Math.round(before.heightRange().max())));
      drawMap(before);
      walkInland(before);
      world.edit(DemoTown::build);
      try (Snapshot built = world.snapshot()) {
        visitTown(built);
        Pictures.render(built, picture, PictureOptions.defaults());
      }
      digPit(world, island);
      try (Snapshot after = world.snapshot()) {
        time(after);
      }
    }
    streams.line("\nA picture of the island is in " + picture);
  }

  private void digPit(World world, Path island) throws IOException {
    streams.line(
        "\nThree edits dig a pit at (%s, %s). A second process, which only reads,"
            .formatted(PIT, PIT));
    try (SecondProcess reader = new SecondProcess(island, PIT, PIT)) {
      streams.line("  " + reader.report());
      for (int step = 1; step <= 3; step++) {
        int half = 24 / step;
        world.edit(
            edit ->
                edit.fillHeights(
                    PIT - half, PIT - half, 2 * half, 2 * half, edit.sample(PIT, PIT) - 10));
        streams.line("  " + reader.report());
      }
    }
  }

  private void drawMap(Snapshot now) throws IOException {
    double dx = (Island.SIZE - 1.0) / (MAP_COLUMNS - 1);
    double dy = (Island.SIZE - 1.0) / MAP_ROWS;
    Lattice northFirst = Lattice.of(0, Island.SIZE - 1 - dy / 2, dx, -dy, MAP_COLUMNS, MAP_ROWS);
    float[] heights = new float[northFirst.size()];
    now.heights(northFirst, heights);
    String shades = ".:-=+*#%@";
    for (int row = 0; row < MAP_ROWS; row++) {
      StringBuilder line = new StringBuilder("  ");
      for (int column = 0; column < MAP_COLUMNS; column++) {
        float height = heights[row * MAP_COLUMNS + column];
        line.append(
            height >= 0 ? shades.charAt(Math.min((int) (height / 15), shades.length() - 1)) : '~');
      }
      streams.line(line.toString());
    }
  }

  private void walkInland(Snapshot now) throws IOException {
    streams.line("\n      x       y    height   slope  cover");
    float[] normal = new float[3];
    for (double x = 12.5; x < 520; x += 100) {
      now.normal(x, 512, normal);
      streams.line(
          String.format(
              Locale.ROOT,
              "%7.1f %7.1f %9.2f %6.1f°  %s",
              x,
              512.0,
              now.height(x, 512),
              Math.toDegrees(StrictMath.acos(normal[2])),
              Island.COVERS.get(now.material(x, 512))));
    }
  }

  private void visitTown(Snapshot now) throws IOException {
    streams.line(
        "\nA town of "
            + now.placements().size()
            + " buildings, where the modes disagree about the ground:\n");
    StringBuilder header = new StringBuilder("  %-22s%8s".formatted("", "z"));
    for (Probe.Mode mode : Probe.Mode.values()) {
      header.append("%9s".formatted(mode.name().toLowerCase(Locale.ROOT)));
    }
    streams.line(header.toString());
    for (DemoTown.Sight sight : DemoTown.SIGHTS) {
      StringBuilder row =
          new StringBuilder(String.format(Locale.ROOT, "  %-22s%8.2f", sight.name(), sight.z()));
      for (Probe.Mode mode : Probe.Mode.values()) {
        float level = now.ground(Probe.primary().withMode(mode), sight.x(), sight.y(), sight.z());
        row.append(String.format(Locale.ROOT, "%9.2f", level));
      }
      streams.line(row.toString());
    }
  }

  private void time(Snapshot now) throws IOException {
    World.warmUp();
    float[] xs = new float[POINTS];
    float[] ys = new float[POINTS];
    float[] out = new float[POINTS];
    Random random = new Random(1);
    for (int k = 0; k < POINTS; k++) {
      xs[k] = random.nextFloat(Island.SIZE - 1f);
      ys[k] = random.nextFloat(Island.SIZE - 1f);
    }
    streams.line("\nHeights at " + POINTS + " scattered points, one thread, best round:");
    report("in one batch (" + World.kernel() + ")", () -> now.heights(xs, ys, out));
    report(
        "one at a time",
        () -> {
          for (int k = 0; k < POINTS; k++) {
            out[k] = now.height(xs[k], ys[k]);
          }
        });
  }

  private void report(String how, Runnable round) throws IOException {
    long bestNs = Long.MAX_VALUE;
    for (long began = System.nanoTime(); System.nanoTime() - began < TIMING.toNanos(); ) {
      long start = System.nanoTime();
      round.run();
      bestNs = Math.min(bestNs, System.nanoTime() - start);
    }
    double perPoint = (double) bestNs / POINTS;
    streams.line(
        String.format(
            Locale.ROOT,
            "  %-26s %5.1f ns a point, %4.0f million a second",
            how,
            perPoint,
            1000 / perPoint));
  }
}
