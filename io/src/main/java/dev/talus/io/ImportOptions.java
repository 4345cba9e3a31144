package dev.talus.io;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import java.util.Objects;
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
  @Nullable Boolean bigEndian;
  @Nullable PixelEncoding encoding;
  @Nullable HeightUnit heightUnit;
  @Nullable String crs;
  @Nullable Double resample;
  boolean fillVoids;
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

  /**
   * The distance between samples, in metres. It must be above 0. The samples stay as they are, so
   * this shrinks or stretches a map that has other cells; see {@link #withResample}.
   */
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

  /**
   * For {@link Format#R32} and {@link Format#R16}: whether a value's high byte comes first. Without
   * this, the order of floats is found from their values, and 16-bit values that look swapped are
   * refused.
   */
  public ImportOptions withBigEndian(boolean bigEndian) {
    return with(next -> next.bigEndian = bigEndian);
  }

  /** What the colours of an 8-bit picture mean. Without this, the colours themselves decide. */
  public ImportOptions withEncoding(PixelEncoding encoding) {
    return with(next -> next.encoding = Objects.requireNonNull(encoding));
  }

  /** The unit of the file's heights, in place of any that it names. */
  public ImportOptions withHeightUnit(HeightUnit unit) {
    return with(next -> next.heightUnit = Objects.requireNonNull(unit));
  }

  /**
   * A coordinate system, as a code such as {@code EPSG:32633} or as PROJ's parameters. A map that
   * names another is reprojected to this one, which must then not be in degrees. A map that names
   * none is taken to be in it. An import refuses a system that it does not know.
   */
  public ImportOptions withCrs(String system) {
    return with(next -> next.crs = Objects.requireNonNull(system));
  }

  /**
   * Gives the same ground square cells of another size, in metres, by cubic interpolation. It must
   * be above 0.
   */
  public ImportOptions withResample(double metres) {
    if (!(metres > 0 && Double.isFinite(metres))) {
      throw new IllegalArgumentException("a cell must be more than 0 m wide, not " + metres);
    }
    return with(next -> next.resample = metres);
  }

  /** Whether samples with no data get heights from those around them. Gaps between tiles do not. */
  public ImportOptions withFillVoids(boolean fill) {
    return with(next -> next.fillVoids = fill);
  }

  /** Reports the samples that are done. An elevdump's total is not known. */
  public ImportOptions withProgress(Progress progress) {
    return with(next -> next.progress = progress);
  }

  Scaling scaling() {
    return scaling;
  }

  TerrainInput.Given given(@Nullable CoordinateSystem system) {
    return new TerrainInput.Given(
        size, northFirst, bigEndian, scaled, cell != null, region, encoding, heightUnit, system);
  }

  /** Where the samples go, given the grid that the file suggests. */
  Grid adjust(Grid suggested) {
    Grid grid = suggested;
    if (cell != null) {
      grid = grid.withStep(Math.copySign(cell, grid.stepX()), Math.copySign(cell, grid.stepY()));
    }
    if (origin != null) {
      grid = grid.withOrigin(origin.x, origin.y);
    }
    return fold == null ? grid : grid.withFold(fold);
  }

  boolean reshapes(Grid grid) {
    return origin != null
        || fold != null
        || (cell != null && resample == null && cell != Math.abs(grid.stepX()));
  }

  private ImportOptions with(Consumer<ImportOptions> change) {
    ImportOptions next = new ImportOptions();
    next.format = format;
    next.size = size;
    next.region = region;
    next.northFirst = northFirst;
    next.bigEndian = bigEndian;
    next.encoding = encoding;
    next.heightUnit = heightUnit;
    next.crs = crs;
    next.resample = resample;
    next.fillVoids = fillVoids;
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
