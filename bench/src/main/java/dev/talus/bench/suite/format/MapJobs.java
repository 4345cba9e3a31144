package dev.talus.bench.suite.format;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.ChildJvm;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Noise;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Resampling, reprojecting, joining and filling a large map, beside gdalwarp. Each side is a
 * process of its own, timed from its start to its end, and Talus's has a small heap.
 */
public final class MapJobs {
  private static final int SIZE = 8192;
  private static final String HEAP = "-Xmx128m";

  private enum Job {
    RESAMPLE(
        "Resample 10 m to 9 m",
        "metres.tif",
        "-r cubic -tr 9 9",
        options -> options.withResample(9)),
    SHRINK(
        "Resample 10 m to 40 m",
        "metres.tif",
        "-r cubic -tr 40 40",
        options -> options.withResample(40)),
    REPROJECT(
        "Reproject degrees to UTM",
        "degrees.tif",
        "-r cubic -t_srs EPSG:32633 -tr 10 10",
        options -> options.withCrs("EPSG:32633").withResample(10)),
    JOIN("Join four tiles", "0.tif 1.tif 2.tif 3.tif", "", options -> options),
    FILL(
        "Fill voids and resample",
        "voids.tif",
        "-r cubic -tr 9 9",
        options -> options.withFillVoids(true).withResample(9));

    private final String label;
    private final String files;
    private final String gdalOptions;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final UnaryOperator<ImportOptions> options;

    Job(String label, String files, String gdalOptions, UnaryOperator<ImportOptions> options) {
      this.label = label;
      this.files = files;
      this.gdalOptions = gdalOptions;
      this.options = options;
    }
  }

  private final Path directory;

  private MapJobs(Path directory) {
    this.directory = directory;
  }

  /** Runs the jobs whose names match a pattern, such as {@code resample|join}, or else all. */
  public static void main(String[] args) throws IOException {
    Targets targets = new Targets();
    print(args.length == 0 ? ".*" : args[0], targets);
    targets.print();
  }

  static void print(String names, Targets targets) throws IOException {
    MapJobs jobs = new MapJobs(Files.createTempDirectory("talus-bench"));
    try {
      if (!jobs.hasGdal()) {
        System.out.println("\nSkipped the large maps: GDAL's programs are not installed.");
        return;
      }
      List<Job> chosen =
          Stream.of(Job.values())
              .filter(job -> job.name().toLowerCase(Locale.ROOT).matches(names))
              .toList();
      jobs.writeMaps(chosen);
      System.out.printf(
          "%n| %s², %s | Talus, s | gdalwarp, s | Times as long |%n|---|--:|--:|--:|%n",
          SIZE, HEAP);
      for (Job job : chosen) {
        jobs.compare(job, targets);
      }
    } finally {
      PathUtils.deleteDirectory(jobs.directory);
    }
  }

  private boolean hasGdal() {
    try {
      gdal("gdalwarp --version");
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private void writeMaps(List<Job> chosen) throws IOException {
    float[] heights = Noise.terrain(SIZE);
    Grid grid = Grid.of(SIZE, SIZE).withStep(10, 10).withOrigin(450_005, 5_000_005);
    try (World world =
        World.create(
            directory.resolve("source"),
            grid,
            edit -> {
              edit.setHeights(0, 0, SIZE, SIZE, heights);
              edit.setProperty("crs", "EPSG:32633");
            })) {
      export(world, "metres.tif");
      if (chosen.contains(Job.FILL)) {
        // Squares of 100 samples, which take 4% of the map.
        world.edit(
            edit ->
                IntStream.range(0, 256)
                    .forEach(
                        n -> edit.setNoData(200 + n % 16 * 512, 200 + n / 16 * 512, 100, 100)));
        export(world, "voids.tif");
      }
    }
    if (chosen.contains(Job.REPROJECT)) {
      gdal(
          "gdal_translate -q -a_srs EPSG:4326 -a_ullr 15.5 45.75 16.55 45.01 metres.tif degrees.tif");
    }
    for (int n = 0, half = SIZE / 2; n < 4 && chosen.contains(Job.JOIN); n++) {
      gdal(
          "gdal_translate -q -srcwin %s %s %s %s metres.tif %s.tif"
              .formatted(n % 2 * half, n / 2 * half, half, half, n));
    }
  }

  private void export(World world, String name) throws IOException {
    try (Snapshot now = world.snapshot()) {
      TerrainFiles.export(now, directory.resolve(name), ExportOptions.defaults());
    }
  }

  private void compare(Job job, Targets targets) throws IOException {
    double talus =
        seconds(ChildJvm.of(List.of(HEAP), Child.class, job.name(), directory.toString()));
    PathUtils.deleteDirectory(directory.resolve("world"));
    double gdal = gdal("gdalwarp -q %s %s warped.tif".formatted(job.gdalOptions, job.files));
    Files.delete(directory.resolve("warped.tif"));
    System.out.printf(
        Locale.ROOT, "| %s | %.1f | %.1f | %.2f |%n", job.label, talus, gdal, talus / gdal);
    targets.add(job.label + ", time over gdalwarp's", talus / gdal, Target.atMost(2));
  }

  private double gdal(String command) throws IOException {
    return seconds(
        new ProcessBuilder(command.split(" +", -1))
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT));
  }

  private static double seconds(ProcessBuilder program) throws IOException {
    long start = System.nanoTime();
    if (program.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().onExit().join().exitValue()
        != 0) {
      throw new IOException(program.command().getFirst() + " failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Does one job. */
  public static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      Job job = Job.valueOf(args[0]);
      Path directory = Path.of(args[1]);
      List<Path> files = Stream.of(job.files.split(" ", -1)).map(directory::resolve).toList();
      TerrainFiles.importWorld(
          files, directory.resolve("world"), job.options.apply(ImportOptions.defaults()));
    }
  }
}
