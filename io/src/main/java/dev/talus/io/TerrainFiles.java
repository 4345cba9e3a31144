package dev.talus.io;

import dev.talus.Area;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.internal.Box;
import dev.talus.io.internal.ElevdumpReader;
import dev.talus.io.internal.LocalFiles;
import dev.talus.io.internal.Paste;
import dev.talus.io.internal.R32Reader;
import dev.talus.io.internal.R32Writer;
import dev.talus.io.internal.TerrainReader;
import dev.talus.io.internal.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Imports and exports terrain, streaming, so that a map may be far larger than the heap.
 *
 * <p>A file that cannot be read or written gives an {@link IOException} whose message names it and
 * the cause; options that make no sense give {@link IllegalArgumentException}. A failed call leaves
 * no new world or file, and changes none.
 */
public final class TerrainFiles {
  private TerrainFiles() {}

  /** Makes a new world from a file, in a directory that is empty or does not exist. */
  public static Transfer importWorld(Path file, Path directory, ImportOptions options)
      throws IOException {
    List<String> notes = new ArrayList<>();
    TerrainReader reader = reader(file, options, notes);
    World.create(
            directory,
            options.adjust(reader.grid()),
            edit -> {
              Paste.inPlace(file, edit, options.scaling).copy(reader, notes);
              if (options.region != null) {
                edit.setProperty("region", options.region);
              }
            })
        .close();
    return new Transfer(notes);
  }

  /**
   * Pastes a file into a world as one revision, sample for sample and right way round. Nothing is
   * resampled or cropped. A raster's south-west sample, or an elevdump's 0N 0W, goes to (x, y),
   * which must be the position of one of the world's samples.
   *
   * @throws IllegalArgumentException if the options give a cell, origin, fold or region, which the
   *     world already has
   */
  public static Transfer paste(Path file, World world, double x, double y, ImportOptions options)
      throws IOException {
    if (options.shapesGrid() || options.region != null) {
      throw new IllegalArgumentException(
          "a paste keeps the world's own cell, origin, fold and region, so leave those out");
    }
    List<String> notes = new ArrayList<>();
    TerrainReader reader = reader(file, options, notes);
    if (reader instanceof ElevdumpReader) {
      Paste.requireSameCells(file, reader.grid(), world.grid());
      notes.add("the pasted cells take the folds that the world has there");
    }
    world.edit(
        edit -> Paste.at(x, y, reader.grid(), file, edit, options.scaling).copy(reader, notes));
    return new Transfer(notes);
  }

  /**
   * Writes a snapshot in the format that the file's suffix names. It appears whole or not at all.
   */
  public static Transfer export(Snapshot snapshot, Path file, ExportOptions options)
      throws IOException {
    if (!hasR32Suffix(file)) {
      throw new IOException(file + ": the name of an export must end in .r32 or .f32");
    }
    Area area =
        options.box == null ? Box.defaultArea(snapshot) : options.box.samplesOf(snapshot.grid());
    List<String> notes = new ArrayList<>();
    R32Writer writer = new R32Writer(snapshot, area);
    WholeFile.write(file, writer.bytes(), options.overwrite, out -> writer.write(out, notes));
    return new Transfer(notes);
  }

  private static TerrainReader reader(Path file, ImportOptions options, List<String> notes)
      throws IOException {
    LocalFiles.requireRegular(file);
    return switch (options.format != null ? options.format : detect(file)) {
      case R32 -> R32Reader.of(file, options.size, notes);
      case ELEVDUMP -> {
        if (options.size != null) {
          throw new IllegalArgumentException("an elevdump has its own size, so leave --size out");
        }
        yield new ElevdumpReader(file);
      }
    };
  }

  private static Format detect(Path file) throws IOException {
    if (ElevdumpReader.recognises(file)) {
      return Format.ELEVDUMP;
    }
    if (hasR32Suffix(file)) {
      return Format.R32;
    }
    throw new IOException(
        file
            + " is not named .r32 or .f32, and does not start with \"elevdump version\"; if it is one of those, say which with --format");
  }

  private static boolean hasR32Suffix(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".r32") || name.endsWith(".f32");
  }
}
