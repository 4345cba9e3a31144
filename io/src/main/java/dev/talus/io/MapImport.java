package dev.talus.io;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.World;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.geo.Anchor;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Importer;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.catalogue.Formats;
import dev.talus.io.internal.terrain.elevdump.ElevdumpReader;
import dev.talus.io.internal.terrain.opensim.OarReader;
import dev.talus.io.internal.terrain.prepare.Mosaic;
import dev.talus.io.internal.terrain.prepare.Resampling;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One import: the files that were opened, the grid that they give, and the copying into an edit.
 */
final class MapImport {
  /** Neighbouring tiles of a map in degrees differ by less. */
  private static final double MOST_STRETCH = 0.05;

  private final ImportOptions options;
  private final TemporaryFiles scratch;
  private final List<String> notes = new ArrayList<>();
  private final TerrainInput input;
  private final TerrainReader reader;
  private final Mosaic mosaic;
  private final boolean joins;
  private final @Nullable Resampling resampling;

  /** As the files and the options lay the samples out. */
  private final Grid grid;

  private final @Nullable Anchor anchor;
  private Scaling scaling;
  private long samplesRead;

  MapImport(List<Path> files, ImportOptions options, TemporaryFiles scratch) throws IOException {
    if (files.isEmpty()) {
      throw new IllegalArgumentException("an import needs a file");
    }
    this.options = options;
    this.scratch = scratch;
    scaling = options.scaling();
    CoordinateSystem crs = system(options.crs);
    List<Mosaic.Tile> tiles = new ArrayList<>();
    for (Path file : files) {
      TerrainInput next = new TerrainInput(file, file, options.given(crs), notes);
      tiles.add(new Mosaic.Tile(next, open(next)));
    }
    input = tiles.getFirst().input();
    reader = tiles.getFirst().reader();
    joins = tiles.size() > 1;
    if (reader instanceof ElevdumpReader
        && (options.resample != null || options.fillVoids || crs != null)) {
      throw input.refusal(
          "is an elevdump, whose textures and holes cannot be resampled, filled or reprojected");
    }
    mosaic = new Mosaic(tiles, options.resample != null || crs != null);
    Georeference position = mosaic.position();
    if (crs != null && position != null && !position.system().isSameAs(crs)) {
      Resampling moved = reproject(position, crs);
      resampling = moved;
      grid = options.adjust(moved.grid());
      position = moved.position();
    } else {
      Grid placed =
          options.adjust(position == null ? mosaic.grid() : position.place(input, mosaic.grid()));
      if (position != null) {
        position.note(input);
      } else if (crs != null) {
        position = named(placed, crs);
      }
      resampling =
          options.resample == null
              ? null
              : Resampling.to(options.resample, input, placed, position);
      grid = resampling == null ? placed : resampling.grid();
      position = resampling == null ? position : resampling.position();
    }
    anchor = position == null ? null : position.anchor(grid);
  }

  private static @Nullable CoordinateSystem system(@Nullable String name) throws IOException {
    return name == null
        ? null
        : CoordinateSystem.named(name)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "%s is no known horizontal coordinate system: give one as in %s"
                            .formatted(Words.quote(name), Hint.of(Setting.CRS, "EPSG:32633"))));
  }

  private TerrainReader open(TerrainInput next) throws IOException {
    Path file = next.file();
    LocalFiles.requireRegular(file);
    if (Files.size(file) == 0) {
      throw new IOException(file + " is empty");
    }
    Format format = options.format != null ? options.format : Formats.toRead(file);
    if ((options.northFirst || Boolean.TRUE.equals(options.bigEndian))
        && !Formats.isHeaderless(format)) {
      throw new IllegalArgumentException(
          "%s has its own order of rows and bytes, so leave %s and %s out"
              .formatted(file, Hint.of(Setting.NORTH_FIRST), Hint.of(Setting.BIG_ENDIAN)));
    }
    if (!Formats.hasSidecars(format)) {
      if (options.encoding != null) {
        throw new IllegalArgumentException(
            file + " is no 8-bit picture, so leave " + Hint.of(Setting.ENCODING) + " out");
      }
      if (options.heightUnit != null) {
        // These formats name no unit, so their readers apply none.
        scaling =
            new Scaling(
                options.scaling().scale() * options.heightUnit.metres(),
                options.scaling().offset());
      }
    }
    TerrainReader opened = Formats.reader(format, next, scratch);
    if (options.size != null
        && !options.size.equals(new Size(opened.grid().columns(), opened.grid().rows()))) {
      throw new IllegalArgumentException(
          file + " has its own size, so leave " + Hint.of(Setting.SIZE) + " out");
    }
    return opened;
  }

  private Resampling reproject(Georeference position, CoordinateSystem crs) throws IOException {
    if (crs.geographic()) {
      throw input.refusal(
          "names its own coordinate system, and a world is not reprojected to degrees: leave %s out, or give it a system in metres"
              .formatted(Hint.of(Setting.CRS)));
    }
    if (options.cell != null) {
      throw new IllegalArgumentException(
          "a map that is reprojected takes %s, and not %s"
              .formatted(Hint.of(Setting.RESAMPLE), Hint.of(Setting.CELL)));
    }
    return Resampling.into(crs, options.resample, input, mosaic.grid(), position);
  }

  /** For a file without a position, whose world is to have a system's coordinates. */
  private Georeference named(Grid placed, CoordinateSystem crs) throws IOException {
    if (crs.geographic()) {
      throw input.refusal(
          "does not say where it lies, so %s must be a system in metres or feet"
              .formatted(Hint.of(Setting.CRS)));
    }
    return Georeference.of(placed, crs);
  }

  Transfer create(Path directory) throws IOException {
    // Tiles that only need joining go straight into the world.
    boolean layered = joins && mosaic.linesUp() && !options.fillVoids && resampling == null;
    World.create(
            directory,
            grid.withDefaultHeight(joins ? Float.NaN : scaling.apply(grid.defaultHeight())),
            edit -> {
              if (layered) {
                Importer.layered(input.file(), edit, scaling)
                    .copy(
                        mosaic::stream,
                        done -> options.progress.report(done, mosaic.samples()),
                        notes);
              } else {
                copy(Importer.inPlace(input.file(), edit, scaling));
              }
              setProperties(edit);
            })
        .close();
    if (!(reader instanceof ElevdumpReader)) {
      notes.add(
          "the world has %s samples from %s, with cells of %s"
              .formatted(
                  new Size(grid.columns(), grid.rows()),
                  Metres.point(grid.originX(), grid.originY()),
                  Metres.cells(grid)));
    }
    return new Transfer(notes.stream().distinct().toList());
  }

  Transfer paste(World world, double x, double y) throws IOException {
    if (options.reshapes(world.grid())
        || (options.region != null && !(reader instanceof OarReader))) {
      throw new IllegalArgumentException(
          "a paste keeps the world's own cell, origin, fold and region, so leave those out");
    }
    checkCells(world.grid());
    if (reader instanceof ElevdumpReader) {
      notes.add("the pasted cells take the folds that the world has there");
    }
    world.edit(edit -> copy(Importer.at(x, y, grid, input.file(), edit, scaling)));
    return new Transfer(notes.stream().distinct().toList());
  }

  private void checkCells(Grid world) throws IOException {
    Georeference position = mosaic.position();
    Grid file =
        resampling != null
            ? grid
            : position == null ? mosaic.grid() : position.place(input, mosaic.grid());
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
    if (stretch > MOST_STRETCH
        && (resampling != null || (reader.statesCells() && options.cell == null))) {
      double cell = Math.abs(world.stepX());
      throw new IOException(
          "%s %s; to keep its size give %s, or to stretch it give %s"
              .formatted(
                  input.file(),
                  mismatch,
                  Hint.of(Setting.RESAMPLE, cell),
                  Hint.of(Setting.CELL, cell)));
    }
    input.note("the file " + mismatch + ", so it is stretched, sample for sample");
  }

  private void copy(Importer importer) throws IOException {
    if (!joins && !options.fillVoids && resampling == null) {
      importer.copy(reader::read, done -> options.progress.report(done, reader.samples()), notes);
      return;
    }
    long total = mosaic.samples() + (long) grid.columns() * grid.rows();
    LongConsumer reading =
        samples -> {
          samplesRead += samples;
          options.progress.report(samplesRead, total);
        };
    importer.copy(
        sink -> mosaic.read(scratch, options.fillVoids, resampling, reading, sink),
        done -> options.progress.report(samplesRead + done, total),
        notes);
  }

  private void setProperties(Edit edit) {
    if (options.region != null) {
      edit.setProperty("region", options.region);
    }
    float water = scaling.apply(reader.water());
    if (Float.isFinite(water)) {
      edit.setProperty("water", Metres.rounded(water));
    }
    if (anchor != null) {
      anchor.store(edit);
    }
  }
}
