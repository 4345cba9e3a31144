package dev.talus.io;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.file.WholeFile;
import dev.talus.io.internal.terrain.Importer;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.elevdump.ElevdumpReader;
import dev.talus.io.internal.terrain.opensim.OarReader;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.nio.file.Files;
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
  /** Neighbouring tiles of a map in degrees differ by less. */
  private static final double MOST_STRETCH = 0.05;

  private TerrainFiles() {}

  /**
   * Makes a new world from a file, in a directory that is empty or does not exist.
   *
   * <p>A map in metres or feet keeps its coordinates, in metres, and a GeoTIFF's EPSG code becomes
   * the property {@code crs}. A map in degrees starts at (0, 0), with the cell sizes of its middle
   * latitude. An archive's water level becomes the property {@code water}.
   */
  public static Transfer importWorld(Path file, Path directory, ImportOptions options)
      throws IOException {
    TerrainInput input = options.input(file);
    TerrainReader reader = reader(input, options);
    Grid grid = options.adjust(reader.grid());
    World.create(
            directory,
            grid,
            edit -> {
              copy(reader, Importer.inPlace(file, edit, options.scaling()), input, options);
              setProperties(edit, reader, options);
            })
        .close();
    if (!(reader instanceof ElevdumpReader)) {
      input
          .notes()
          .add(
              "the world has %s samples from %s, with cells of %s"
                  .formatted(
                      new Size(grid.columns(), grid.rows()),
                      Metres.point(grid.originX(), grid.originY()),
                      Metres.cells(grid)));
    }
    return new Transfer(input.notes());
  }

  /**
   * Pastes a file into a world as one revision, sample for sample and right way round. Nothing is
   * resampled or cropped. A raster's south-west sample, or an elevdump's 0N 0W, goes to (x, y),
   * which must be the position of one of the world's samples.
   *
   * <p>A file whose stated cells differ from the world's by over 5% is refused, unless the options
   * give the world's cell. An elevdump needs cells of 10 m.
   *
   * @throws IllegalArgumentException if the options give an origin, a fold, a cell that is not the
   *     world's, or a region for a file that is no archive
   */
  public static Transfer paste(Path file, World world, double x, double y, ImportOptions options)
      throws IOException {
    TerrainInput input = options.input(file);
    TerrainReader reader = reader(input, options);
    if (options.reshapes(world.grid())
        || (options.region != null && !(reader instanceof OarReader))) {
      throw new IllegalArgumentException(
          "a paste keeps the world's own cell, origin, fold and region, so leave those out");
    }
    checkCells(input, reader, world.grid(), options.cell != null);
    if (reader instanceof ElevdumpReader) {
      input.notes().add("the pasted cells take the folds that the world has there");
    }
    world.edit(
        edit ->
            copy(
                reader,
                Importer.at(x, y, reader.grid(), file, edit, options.scaling()),
                input,
                options));
    return new Transfer(input.notes());
  }

  private static void checkCells(
      TerrainInput input, TerrainReader reader, Grid world, boolean confirmed) throws IOException {
    Grid file = reader.grid();
    if (Metres.cells(file).equals(Metres.cells(world))) {
      return;
    }
    String mismatch =
        "has cells of %s, and the world of %s".formatted(Metres.cells(file), Metres.cells(world));
    if (reader instanceof ElevdumpReader) {
      throw new IOException(input.file() + " " + mismatch + "; a paste does not resample");
    }
    double stretch =
        Math.max(
            Math.abs(Math.abs(file.stepX() / world.stepX()) - 1),
            Math.abs(Math.abs(file.stepY() / world.stepY()) - 1));
    if (reader.statesCells() && stretch > MOST_STRETCH && !confirmed) {
      throw new IOException(
          "%s %s; a paste does not resample, so to stretch it give %s"
              .formatted(input.file(), mismatch, Hint.of(Setting.CELL, Math.abs(world.stepX()))));
    }
    input.note("the file " + mismatch + ", so it is stretched, sample for sample");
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

  private static TerrainReader reader(TerrainInput input, ImportOptions options)
      throws IOException {
    Path file = input.file();
    LocalFiles.requireRegular(file);
    if (Files.size(file) == 0) {
      throw new IOException(file + " is empty");
    }
    Format format = options.format != null ? options.format : Formats.toRead(file);
    if ((options.northFirst || options.bigEndian) && !Formats.isHeaderless(format)) {
      throw new IllegalArgumentException(
          "%s has its own order of rows and bytes, so leave %s and %s out"
              .formatted(file, Hint.of(Setting.NORTH_FIRST), Hint.of(Setting.BIG_ENDIAN)));
    }
    TerrainReader reader = Formats.reader(format, input);
    if (options.size != null
        && !options.size.equals(new Size(reader.grid().columns(), reader.grid().rows()))) {
      throw new IllegalArgumentException(
          file + " has its own size, so leave " + Hint.of(Setting.SIZE) + " out");
    }
    return reader;
  }

  private static void copy(
      TerrainReader reader, Importer paste, TerrainInput input, ImportOptions options)
      throws IOException {
    long total = reader.samples();
    paste.copy(reader, done -> options.progress.report(done, total), input.notes());
  }

  private static void setProperties(Edit edit, TerrainReader reader, ImportOptions options) {
    if (options.region != null) {
      edit.setProperty("region", options.region);
    }
    float water = options.scaling().apply(reader.water());
    if (Float.isFinite(water)) {
      edit.setProperty("water", Metres.rounded(water));
    }
    String crs = reader.crs();
    if (crs != null && !options.movesSamples()) {
      edit.setProperty(TerrainOutput.CRS, crs);
    }
  }
}
