package dev.talus.io;

import dev.talus.io.internal.Box;
import org.jspecify.annotations.Nullable;

/** What to export, and whether a file may be replaced. Immutable. */
public final class ExportOptions {
  final @Nullable Box box;
  final boolean overwrite;

  private ExportOptions(@Nullable Box box, boolean overwrite) {
    this.box = box;
    this.overwrite = overwrite;
  }

  /** The whole grid, or the written part of an Active Worlds grid, into a new or empty file. */
  public static ExportOptions defaults() {
    return new ExportOptions(null, false);
  }

  /** Only the samples between two opposite corners, in metres, borders included. */
  public ExportOptions withBox(double x0, double y0, double x1, double y1) {
    return new ExportOptions(new Box(x0, y0, x1, y1), overwrite);
  }

  /** Whether a file that exists and is not empty may be replaced. */
  public ExportOptions withOverwrite(boolean overwrite) {
    return new ExportOptions(box, overwrite);
  }
}
