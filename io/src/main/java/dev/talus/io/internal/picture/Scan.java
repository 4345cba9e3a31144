package dev.talus.io.internal.picture;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.io.PictureOptions;
import java.util.Arrays;

/** The terrain under one row of pixels at a time. */
final class Scan {
  final float[] heights;

  /** Metres up for each metre east and north. */
  final float[] slopesX;

  final float[] slopesY;

  /** How far the probe's ground level is above the terrain; NaN where it has found no mesh. */
  final float[] lifts;

  /** The probe's ground level. */
  final float[] levels;

  private final Snapshot snapshot;
  private final View view;
  private final PictureOptions options;
  private final float[] before;
  private final float[] after;
  private final double[] xs;
  private final double[] ys;
  private final float[] zs;

  static boolean showsProbe(PictureOptions options) {
    return options.probe().mode() != Probe.Mode.PRIMARY;
  }

  Scan(Snapshot snapshot, View view, PictureOptions options) {
    this.snapshot = snapshot;
    this.view = view;
    this.options = options;
    int columns = view.columns();
    heights = new float[columns];
    slopesX = new float[columns];
    slopesY = new float[columns];
    lifts = new float[columns];
    levels = showsProbe(options) ? new float[columns] : heights;
    before = new float[columns];
    after = new float[columns];
    xs = new double[columns];
    ys = new double[columns];
    zs = new float[columns];
    Arrays.setAll(xs, view::x);
    Arrays.fill(zs, (float) options.altitude());
    Arrays.fill(lifts, Float.NaN);
  }

  void read(int row) {
    snapshot.heights(view.centres(row, 0, 0), heights);
    // A slope taken across a whole cell hides the facets, and across a whole pixel the aliasing.
    slopes(row, Math.max(view.pixel(), Math.abs(snapshot.grid().stepX())) / 2, 0, slopesX);
    slopes(row, 0, Math.max(view.pixel(), Math.abs(snapshot.grid().stepY())) / 2, slopesY);
    if (showsProbe(options)) {
      Arrays.fill(ys, view.y(row));
      snapshot.ground(options.probe(), xs, ys, zs, levels);
      for (int n = 0; n < lifts.length; n++) {
        lifts[n] = levels[n] == heights[n] ? Float.NaN : levels[n] - heights[n];
      }
    }
  }

  private void slopes(int row, double toEast, double toNorth, float[] out) {
    snapshot.heights(view.centres(row, -toEast, -toNorth), before);
    snapshot.heights(view.centres(row, toEast, toNorth), after);
    for (int n = 0; n < out.length; n++) {
      double rise = ((double) after[n] - before[n]) / 2;
      if (Double.isNaN(rise)) {
        rise = Float.isNaN(after[n]) ? heights[n] - before[n] : after[n] - heights[n];
      }
      out[n] = Double.isNaN(rise) ? 0 : (float) (rise / (toEast + toNorth));
    }
  }
}
