package dev.talus.io;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.io.internal.Scaling;
import dev.talus.io.internal.Size;
import org.jspecify.annotations.Nullable;

/** What a terrain file does not say, or should not be believed about. Immutable. */
public final class ImportOptions {
  private record Origin(double x, double y) {}

  // Assigned only on a fresh copy, before anyone else sees it.
  @Nullable Format format;
  @Nullable Size size;
  Scaling scaling = Scaling.NONE;
  @Nullable String region;
  private @Nullable Double cell;
  private @Nullable Origin origin;
  private @Nullable Fold fold;

  private ImportOptions() {}

  /** Takes everything from the file and its format. */
  public static ImportOptions defaults() {
    return new ImportOptions();
  }

  /** Reads the file as this format, whatever its name. */
  public ImportOptions withFormat(Format format) {
    ImportOptions next = copy();
    next.format = format;
    return next;
  }

  /** The samples west to east and south to north, for a raw file that is not square. */
  public ImportOptions withSize(int columns, int rows) {
    ImportOptions next = copy();
    next.size = new Size(columns, rows);
    return next;
  }

  /** The distance between samples, in metres. It must be above 0. */
  public ImportOptions withCell(double metres) {
    if (!(metres > 0)) {
      throw new IllegalArgumentException("a cell must be more than 0 m wide, not " + metres);
    }
    ImportOptions next = copy();
    next.cell = metres;
    return next;
  }

  /** Where a raster's south-west sample, or an elevdump's 0N 0W, goes in a new world, in metres. */
  public ImportOptions withOrigin(double x, double y) {
    ImportOptions next = copy();
    next.origin = new Origin(x, y);
    return next;
  }

  /** The fold of a new world. */
  public ImportOptions withFold(Fold fold) {
    ImportOptions next = copy();
    next.fold = fold;
    return next;
  }

  /** Multiplies every height by a finite factor. */
  public ImportOptions withScale(double factor) {
    ImportOptions next = copy();
    next.scaling = new Scaling(factor, scaling.offset());
    return next;
  }

  /** Adds a finite number of metres to every height, after the scale. */
  public ImportOptions withOffset(double metres) {
    ImportOptions next = copy();
    next.scaling = new Scaling(scaling.scale(), metres);
    return next;
  }

  /** The id of the region, which a new world keeps as its property {@code region}. */
  public ImportOptions withRegion(String id) {
    ImportOptions next = copy();
    next.region = id;
    return next;
  }

  /** The grid of a new world, given the one that the file suggests. */
  Grid adjust(Grid suggested) {
    Grid grid = suggested.withDefaultHeight(scaling.apply(suggested.defaultHeight()));
    if (cell != null) {
      grid = grid.withStep(Math.copySign(cell, grid.stepX()), Math.copySign(cell, grid.stepY()));
    }
    if (origin != null) {
      grid = grid.withOrigin(origin.x, origin.y);
    }
    return fold == null ? grid : grid.withFold(fold);
  }

  boolean shapesGrid() {
    return cell != null || origin != null || fold != null;
  }

  private ImportOptions copy() {
    ImportOptions next = new ImportOptions();
    next.format = format;
    next.size = size;
    next.scaling = scaling;
    next.region = region;
    next.cell = cell;
    next.origin = origin;
    next.fold = fold;
    return next;
  }
}
