package dev.talus.io.internal.terrain;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import dev.talus.io.Setting;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.ProjectionFile;
import dev.talus.io.internal.geo.VerticalAxis;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The samples to export, west to east and either way up whatever the steps, and the notes on it.
 */
public final class TerrainOutput {

  /**
   * How the caller wants the samples written.
   *
   * @param scaling of a 16-bit format, or null to fit the heights
   * @param fill the height for samples with no data, or NaN to leave them so
   */
  public record Encoding(@Nullable Scaling scaling, float fill, boolean northFirst) {}

  public interface RowSink {
    void accept(float[] row) throws IOException;
  }

  /** The heights that have data; whole says that all are whole numbers. */
  public record HeightSummary(float min, float max, boolean whole, long noData) {}

  public final Snapshot snapshot;
  public final Area area;
  public final Encoding encoding;
  public final Progress progress;

  private final Path file;
  private final List<String> notes;
  private int passes = 1;
  private long rowsDone;
  private double worstError;

  public TerrainOutput(
      Path file,
      Snapshot snapshot,
      Area area,
      Encoding encoding,
      Progress progress,
      List<String> notes) {
    this.file = file;
    this.snapshot = snapshot;
    this.area = area;
    this.encoding = encoding;
    this.progress = progress;
    this.notes = notes;
  }

  public int columns() {
    return area.columns();
  }

  public int rows() {
    return area.rows();
  }

  public Georeference georeference() {
    Grid grid = snapshot.grid();
    return new Georeference(
        Math.min(grid.x(area.i()), grid.x(area.i() + columns() - 1)),
        Math.min(grid.y(area.j()), grid.y(area.j() + rows() - 1)),
        Math.abs(grid.stepX()),
        Math.abs(grid.stepY()),
        new Size(columns(), rows()),
        CoordinateSystem.LOCAL);
  }

  public void forEachRow(boolean northFirst, RowSink sink) throws IOException {
    Grid grid = snapshot.grid();
    boolean ascending = northFirst == (grid.stepY() < 0);
    float[] stored = new float[columns()];
    float[] row = new float[columns()];
    for (int r = 0; r < rows(); r++) {
      snapshot.getHeights(
          area.i(), area.j() + (ascending ? r : rows() - 1 - r), row.length, 1, stored);
      for (int c = 0; c < row.length; c++) {
        row[c] = filled(stored[grid.stepX() > 0 ? c : row.length - 1 - c]);
      }
      sink.accept(row);
      progress.report(++rowsDone, (long) passes * rows());
    }
  }

  public float filled(float height) {
    return Float.isNaN(height) ? encoding.fill : height;
  }

  /** Makes a pass of its own. The world's range would not do, because a box may have less. */
  public HeightSummary survey() throws IOException {
    final class Summariser implements RowSink {
      float min = Float.POSITIVE_INFINITY;
      float max = Float.NEGATIVE_INFINITY;
      boolean whole = true;
      long noData;

      @Override
      public void accept(float[] row) {
        for (float height : row) {
          if (Float.isNaN(height)) {
            noData++;
          } else {
            min = height < min ? height : min;
            max = height > max ? height : max;
            whole = whole && height == Math.rint(height);
          }
        }
      }
    }
    passes++;
    Summariser summariser = new Summariser();
    forEachRow(false, summariser);
    return new HeightSummary(summariser.min, summariser.max, summariser.whole, summariser.noData);
  }

  /** For a format that has no mark for no data. */
  public HeightSummary surveyWithoutGaps() throws IOException {
    HeightSummary survey = survey();
    if (survey.noData > 0) {
      throw noDataRefusal(survey.noData + " samples have");
    }
    return survey;
  }

  /** For a format whose readers take its units from a {@code .prj} file, which an export keeps. */
  public void requireNoOtherUnitsBeside() throws IOException {
    Path prj = Sidecars.replacing(file, "prj");
    if (prj != null && !isInMetres(prj)) {
      throw refusal(
          "the .prj file beside it would have its metres read as other units: remove that file, or choose another name");
    }
  }

  private static boolean isInMetres(Path prj) throws IOException {
    try {
      ProjectionFile stated = ProjectionFile.parse(TextLines.head(prj), prj);
      CoordinateSystem system = Objects.requireNonNullElse(stated.system(), CoordinateSystem.LOCAL);
      VerticalAxis heights = stated.vertical();
      return !system.geographic()
          && system.unit() == 1
          && !stated.cylindrical()
          && (!heights.isStated() || heights.equals(new VerticalAxis(1, false)));
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** What an earlier file of this name left beside it would be taken to describe the new one. */
  public void requireNoSidecars(boolean headerless) throws IOException {
    Path stale =
        headerless
            ? Sidecars.header(file)
            : AuxXml.beside(file).items().isEmpty()
                ? Sidecars.adding(file, "msk")
                : Sidecars.adding(file, "aux.xml");
    if (stale != null) {
      throw refusal(
          "%s beside it would change how it is read: remove that file, or choose another name"
              .formatted(stale.getFileName()));
    }
  }

  /** For a format that OpenSimulator loads, whose regions are squares of a multiple of 256. */
  public void noteIfNoRegion() {
    if (columns() != rows() || columns() % 256 != 0) {
      note(
          "OpenSimulator would misread this file, since it needs a square whose side is a multiple of 256: choose one with "
              + Hint.of(Setting.BOX));
    }
  }

  public IOException noDataRefusal(String subject) {
    return refusal(
        "%s no data, which this format has no mark for: give %s, or export .tif, .asc or .r32"
            .formatted(subject, Hint.of(Setting.FILL, "H")));
  }

  public IOException rangeRefusal(HeightSummary survey, String holds) {
    return refusal(
        "the heights run from %s to %s m, and %s"
            .formatted(Metres.rounded(survey.min), Metres.rounded(survey.max), holds));
  }

  public IOException refusal(String problem) {
    return new IOException(file + " cannot be written: " + problem);
  }

  /** Records that a height will be read back as another. */
  public void rounded(float height, float written) {
    double error = Math.abs((double) height - written);
    worstError = error > worstError ? error : worstError;
  }

  public void note(String text) {
    notes.add(text);
  }

  /**
   * The first note of a raster format, which lacks some things besides fold, holes and materials.
   */
  public void noteRaster(boolean northFirst, String lacks) {
    Georeference georeference = georeference();
    note(
        "wrote %s samples from %s, %s; the file holds heights alone, without %sfold, holes or materials"
            .formatted(
                new Size(columns(), rows()),
                Metres.point(georeference.west(), georeference.south()),
                Rows.order(northFirst),
                lacks));
  }

  public void noteWorstError() {
    BigDecimal roundedUp =
        BigDecimal.valueOf(worstError).round(new MathContext(3, RoundingMode.UP));
    note(
        worstError == 0
            ? "every height is exact"
            : "heights are rounded; the worst error is "
                + Metres.text(roundedUp.doubleValue())
                + " m");
  }
}
