package dev.talus.io;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a terrain file does not say, or should not be believed about. Immutable. */
public final class ImportOptions {
  private record Origin(double x, double y) {}

  // Assigned only on a fresh copy, before anyone else sees it.
  @Nullable Format format;
  @Nullable Size size;
  @Nullable String region;
  boolean northFirst;
  boolean bigEndian;
  Progress progress = Progress.NONE;
  private Scaling scaling = Scaling.NONE;
  private boolean scaled;
  @Nullable Double cell;
  private @Nullable Origin origin;
  private @Nullable Fold fold;

  private ImportOptions() {}

  /** Takes everything from the file and its format. */
  public static ImportOptions defaults() {
    return new ImportOptions();
  }

  /** Reads the file as this format, whatever its name. */
  public ImportOptions withFormat(Format format) {
    return with(next -> next.format = format);
  }

  /**
   * The samples west to east and south to north, for a file without a header that is not square. A
   * file that states another size is refused.
   */
  public ImportOptions withSize(int columns, int rows) {
    return with(next -> next.size = new Size(columns, rows));
  }

  /** The distance between samples, in metres. It must be above 0. */
  public ImportOptions withCell(double metres) {
    if (!(metres > 0)) {
      throw new IllegalArgumentException("a cell must be more than 0 m wide, not " + metres);
    }
    return with(next -> next.cell = metres);
  }

  /** Where a raster's south-west sample, or an elevdump's 0N 0W, goes in a new world, in metres. */
  public ImportOptions withOrigin(double x, double y) {
    return with(next -> next.origin = new Origin(x, y));
  }

  /** The fold of a new world. */
  public ImportOptions withFold(Fold fold) {
    return with(next -> next.fold = fold);
  }

  /**
   * Multiplies every height by a finite factor. With a scale or an offset, a 16-bit PNG gives its
   * pixel values, and not the heights that an export noted in it.
   */
  public ImportOptions withScale(double factor) {
    return with(
        next -> {
          next.scaling = new Scaling(factor, scaling.offset());
          next.scaled = true;
        });
  }

  /** Adds a finite number of metres to every height, after the scale. */
  public ImportOptions withOffset(double metres) {
    return with(next -> next.scaling = new Scaling(scaling.scale(), metres));
  }

  /**
   * The id of the region, which a new world keeps as its property {@code region}. If an archive of
   * several regions has one of this id or name, only that one is read.
   */
  public ImportOptions withRegion(String id) {
    return with(next -> next.region = id);
  }

  /** For {@link Format#R32} and {@link Format#R16}: whether the north row comes first. */
  public ImportOptions withNorthFirst(boolean northFirst) {
    return with(next -> next.northFirst = northFirst);
  }

  /** For {@link Format#R32} and {@link Format#R16}: whether a value's high byte comes first. */
  public ImportOptions withBigEndian(boolean bigEndian) {
    return with(next -> next.bigEndian = bigEndian);
  }

  /** Reports the samples that are done. An elevdump's total is not known. */
  public ImportOptions withProgress(Progress progress) {
    return with(next -> next.progress = progress);
  }

  Scaling scaling() {
    return scaling;
  }

  TerrainInput input(Path file) {
    return new TerrainInput(file, size, northFirst, bigEndian, scaled, region, new ArrayList<>());
  }

  /** The grid of a new world, given the one that the file suggests. */
  Grid adjust(Grid suggested) {
    Grid grid = suggested.withDefaultHeight(scaling().apply(suggested.defaultHeight()));
    if (cell != null) {
      grid = grid.withStep(Math.copySign(cell, grid.stepX()), Math.copySign(cell, grid.stepY()));
    }
    if (origin != null) {
      grid = grid.withOrigin(origin.x, origin.y);
    }
    return fold == null ? grid : grid.withFold(fold);
  }

  boolean movesSamples() {
    return cell != null || origin != null;
  }

  boolean reshapes(Grid grid) {
    return origin != null || fold != null || (cell != null && cell != Math.abs(grid.stepX()));
  }

  private ImportOptions with(Consumer<ImportOptions> change) {
    ImportOptions next = new ImportOptions();
    next.format = format;
    next.size = size;
    next.region = region;
    next.northFirst = northFirst;
    next.bigEndian = bigEndian;
    next.progress = progress;
    next.scaling = scaling;
    next.scaled = scaled;
    next.cell = cell;
    next.origin = origin;
    next.fold = fold;
    change.accept(next);
    return next;
  }
}
