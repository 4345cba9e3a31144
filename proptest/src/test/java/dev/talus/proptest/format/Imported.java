package dev.talus.proptest.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.Geolocation;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** All that the import of a raster gave, after its world has been deleted again. */
final class Imported {
  static final ImportOptions PLAIN = ImportOptions.defaults();

  final Grid grid;
  final Map<String, String> properties;
  final String notes;
  final Optional<Geolocation> geolocation;

  /** South row first. */
  final float[] heights;

  Imported(Path file) throws IOException {
    this(file, PLAIN);
  }

  Imported(Path file, ImportOptions options) throws IOException {
    this(List.of(file), options);
  }

  Imported(List<Path> files, ImportOptions options) throws IOException {
    try (Scratch scratch = new Scratch()) {
      notes = String.join("\n", TerrainFiles.importWorld(files, scratch.path(), options).notes());
      try (World world = World.openReadOnly(scratch.path());
          Snapshot now = world.snapshot()) {
        grid = world.grid();
        properties = now.properties();
        geolocation = Geolocation.of(now);
        heights = new float[grid.columns() * grid.rows()];
        now.getHeights(0, 0, grid.columns(), grid.rows(), heights);
      }
    }
  }

  static void assertRefused(Path file, String... words) throws IOException {
    try (Scratch scratch = new Scratch()) {
      assertThatIOException()
          .isThrownBy(() -> TerrainFiles.importWorld(file, scratch.path().resolve("world"), PLAIN))
          .withMessageStartingWith(file.toString())
          .withMessageContainingAll(words);
      assertThat(scratch.path()).isEmptyDirectory();
    }
  }

  float at(int east, int north) {
    return heights[north * grid.columns() + east];
  }

  long voids() {
    return heights.length - statistics().getCount();
  }

  /** Of the samples that have data. */
  DoubleSummaryStatistics statistics() {
    return IntStream.range(0, heights.length)
        .mapToDouble(n -> heights[n])
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  /** The greatest difference, which is infinite if only one side of a pair has data. */
  double distanceTo(float[] others) {
    assertThat(heights.length).isEqualTo(others.length);
    return IntStream.range(0, heights.length)
        .filter(n -> !Float.isNaN(heights[n]) || !Float.isNaN(others[n]))
        .mapToDouble(n -> Math.abs((double) heights[n] - others[n]))
        .map(distance -> Double.isNaN(distance) ? Double.POSITIVE_INFINITY : distance)
        .max()
        .orElse(0);
  }
}
