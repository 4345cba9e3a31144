package dev.talus.io;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.file.WholeFile;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.terrain.catalogue.Formats;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Imports and exports terrain, streaming, so that a map may be far larger than the heap.
 *
 * <p>A file that cannot be read or written gives an {@link IOException} whose message names it and
 * the cause; options that make no sense give {@link IllegalArgumentException}. A failed call leaves
 * no new world or file, and changes none.
 */
public final class TerrainFiles {

  private TerrainFiles() {}

  /**
   * Makes a new world from a file, in a directory that is empty or does not exist.
   *
   * <p>A map in metres or feet keeps its coordinates, in metres. One in degrees, or in a projection
   * that stretches distances, starts at (0, 0) and has the cell sizes of its middle. Either keeps
   * its place on Earth, as {@link Geolocation} gives it. An archive's water level becomes the
   * property {@code water}.
   */
  public static Transfer importWorld(Path file, Path directory, ImportOptions options)
      throws IOException {
    return importWorld(List.of(file), directory, options);
  }

  /**
   * As {@link #importWorld(Path, Path, ImportOptions)}, from tiles that say where they lie. Gaps
   * between them have no data, and where they overlap the later one's data wins.
   */
  public static Transfer importWorld(List<Path> tiles, Path directory, ImportOptions options)
      throws IOException {
    try (TemporaryFiles scratch = new TemporaryFiles()) {
      return new MapImport(tiles, options, scratch).create(directory);
    }
  }

  /**
   * Pastes a file into a world as one revision, sample for sample and right way round. Nothing is
   * cropped, or resampled unless the options say so. A raster's south-west sample, or an elevdump's
   * 0N 0W, goes to (x, y), which must be the position of one of the world's samples.
   *
   * <p>A file whose stated cells differ from the world's by over 5% is refused, unless the options
   * give the world's cell. An elevdump needs cells of 10 m.
   *
   * @throws IllegalArgumentException if the options give an origin, a fold, a cell that is not the
   *     world's, or a region for a file that is no archive
   */
  public static Transfer paste(Path file, World world, double x, double y, ImportOptions options)
      throws IOException {
    return paste(List.of(file), world, x, y, options);
  }

  /**
   * As {@link #paste(Path, World, double, double, ImportOptions)}, with tiles that are joined
   * first.
   */
  public static Transfer paste(
      List<Path> tiles, World world, double x, double y, ImportOptions options) throws IOException {
    try (TemporaryFiles scratch = new TemporaryFiles()) {
      return new MapImport(tiles, options, scratch).paste(world, x, y);
    }
  }

  /**
   * Writes a snapshot in the format that the file's suffix names. It appears whole or not at all.
   * Heights that the format cannot hold are refused, and if it rounds them a note gives the worst
   * error.
   */
  public static Transfer export(Snapshot snapshot, Path file, ExportOptions options)
      throws IOException {
    Format format = options.format != null ? options.format : Formats.toWrite(file);
    Formats.Writing writing = Formats.writing(format, file);
    if (options.scaling != null && format != Format.R16 && format != Format.PNG) {
      throw new IllegalArgumentException(
          "only an export as r16 or png takes " + Hint.of(Setting.EXPORT_SCALE));
    }
    if (options.northFirst && format != Format.R32 && format != Format.R16) {
      throw new IllegalArgumentException(
          "only an export as r32 or r16 takes " + Hint.of(Setting.NORTH_FIRST));
    }
    Area area = area(snapshot, format, options.box);
    List<String> notes = new ArrayList<>();
    TerrainOutput.Encoding encoding =
        new TerrainOutput.Encoding(options.scaling, options.fill, options.northFirst);
    TerrainOutput output =
        new TerrainOutput(file, snapshot, area, encoding, options.progress, notes);
    if (Formats.isHeaderless(format) || Formats.hasSidecars(format)) {
      output.requireNoSidecars(Formats.isHeaderless(format));
    }
    long bytes = (long) area.columns() * area.rows() * writing.leastBytesPerSample();
    WholeFile.write(file, bytes, options.overwrite, out -> writing.writer().write(output, out));
    return new Transfer(notes);
  }

  /**
   * The samples that an export takes when it is given no box. That is the whole grid, except that
   * an Active Worlds grid, which is 656 km wide and nearly empty, gives only its written part.
   *
   * @throws IOException if nothing is written in an Active Worlds grid
   */
  public static Area defaultArea(Snapshot snapshot) throws IOException {
    Area whole = snapshot.grid().area();
    if (!whole.equals(Grid.activeWorlds().area())) {
      return whole;
    }
    return snapshot
        .writtenArea()
        .orElseThrow(
            () ->
                new IOException(
                    "nothing is written in this world: choose a part with "
                        + Hint.of(Setting.BOX)));
  }

  private static Area area(Snapshot snapshot, Format format, @Nullable BoundingBox box)
      throws IOException {
    if (box != null) {
      return box.samplesOf(snapshot.grid());
    }
    // An empty world has an elevdump, its bare header, though it has no raster.
    return format == Format.ELEVDUMP && snapshot.grid().equals(Grid.activeWorlds())
        ? snapshot.writtenArea().orElse(new Area(0, 0, 1, 1))
        : defaultArea(snapshot);
  }
}
