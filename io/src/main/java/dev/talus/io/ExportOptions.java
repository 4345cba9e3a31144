package dev.talus.io;

import dev.talus.io.internal.terrain.Scaling;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to export, how, and whether a file may be replaced. Immutable. */
public final class ExportOptions {
  // Assigned only on a fresh copy, before anyone else sees it.
  @Nullable BoundingBox box;
  boolean overwrite;
  @Nullable Format format;
  @Nullable Scaling scaling;
  float fill = Float.NaN;
  boolean northFirst;
  Progress progress = Progress.NONE;

  private ExportOptions() {}

  /** The whole grid, or the written part of an Active Worlds grid, into a new or empty file. */
  public static ExportOptions defaults() {
    return new ExportOptions();
  }

  /**
   * Only the samples between two opposite corners, in metres, borders included. An elevdump takes
   * every node of 8 x 8 samples that has one of them.
   */
  public ExportOptions withBox(double x0, double y0, double x1, double y1) {
    return with(next -> next.box = new BoundingBox(x0, y0, x1, y1));
  }

  /** Whether a file that exists and is not empty may be replaced. */
  public ExportOptions withOverwrite(boolean overwrite) {
    return with(next -> next.overwrite = overwrite);
  }

  /** Writes this format, whatever the file's name. */
  public ExportOptions withFormat(Format format) {
    return with(next -> next.format = format);
  }

  /**
   * For {@link Format#R16} and {@link Format#PNG}: a value v means {@code v * scale + offset}
   * metres, and the scale must be above 0. Without this, both are chosen to fit the heights.
   */
  public ExportOptions withScale(double scale, double offset) {
    if (!(scale > 0)) {
      throw new IllegalArgumentException("the scale of an export must be above 0, not " + scale);
    }
    return with(next -> next.scaling = new Scaling(scale, offset));
  }

  /**
   * Writes this finite height, in metres, for samples with no data. Without it, a format that has
   * no mark for them refuses them.
   */
  public ExportOptions withFill(float height) {
    if (!Float.isFinite(height)) {
      throw new IllegalArgumentException("the height to fill with must be finite, not " + height);
    }
    return with(next -> next.fill = height);
  }

  /** For {@link Format#R32} and {@link Format#R16}: whether the north row comes first. */
  public ExportOptions withNorthFirst(boolean northFirst) {
    return with(next -> next.northFirst = northFirst);
  }

  /** Reports how far the export has come. */
  public ExportOptions withProgress(Progress progress) {
    return with(next -> next.progress = progress);
  }

  private ExportOptions with(Consumer<ExportOptions> change) {
    ExportOptions next = new ExportOptions();
    next.box = box;
    next.overwrite = overwrite;
    next.format = format;
    next.scaling = scaling;
    next.fill = fill;
    next.northFirst = northFirst;
    next.progress = progress;
    change.accept(next);
    return next;
  }
}
