package dev.talus.io.internal.picture;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.io.PictureOptions;
import dev.talus.io.Progress;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Puts a map, its overlays and its legend together. */
public final class Picture {
  private final Snapshot snapshot;
  private final PictureOptions options;
  private final List<String> notes;
  private final View view;
  private final double water;

  /** Checks the options against the world. Whatever is left out is added to the notes. */
  public Picture(Snapshot snapshot, PictureOptions options, List<String> notes) throws IOException {
    this.snapshot = snapshot;
    this.options = options;
    this.notes = notes;
    if (options.changesSince().isPresent()
        && options.changesSince().getAsLong() > snapshot.revision()) {
      throw new IllegalArgumentException(
          "there is no revision %s: the world is at %s"
              .formatted(options.changesSince().getAsLong(), snapshot.revision()));
    }
    view = Framing.view(snapshot, options);
    water = options.water().isPresent() ? options.water().getAsDouble() : storedWater();
  }

  private double storedWater() {
    String stored = snapshot.properties().get("water");
    try {
      // Finite, so that depths can be compared.
      return stored == null
          ? Double.NaN
          : Math.min(new BigDecimal(stored.strip()).doubleValue(), Float.MAX_VALUE);
    } catch (NumberFormatException _) {
      notes.add("the world's property water is not a number, so no water is drawn");
      return Double.NaN;
    }
  }

  public void writePng(OutputStream out, Progress progress) throws IOException {
    Scales scales = new Scales(snapshot, view, options, water);
    Relief relief = new Relief(snapshot, view, options, scales);
    Sheet sheet = new Sheet(view, Legend.height(options));
    int[] pixels = new int[view.columns()];
    for (int row = 0; row < view.rows(); row++) {
      relief.paint(row, pixels);
      for (int column = 0; column < pixels.length; column++) {
        sheet.canvas.set(sheet.left + column, sheet.top + row, pixels[column]);
      }
      progress.report(row + 1, view.rows());
    }
    Legend legend = new Legend(sheet);
    explain(legend, scales, relief);
    overlay(legend, new Overlays(sheet.canvas, sheet.left, sheet.top, view, snapshot.grid()));
    sheet.drawFrame();
    sheet.writePng(out, legend.bottom());
  }

  private void explain(Legend legend, Scales scales, Relief relief) {
    legend.northArrow();
    legend.scaleBar();
    if (scales.heights.getCount() > 0) {
      legend.heights(scales);
    }
    if (Scan.showsProbe(options)) {
      legend.lifts(options.probe().mode().name().toLowerCase(Locale.ROOT), scales);
    }
    if (scales.hasWater()) {
      legend.swatch(Colours.WATER.at(0.3), 1, "water at " + Marks.height(water) + " m");
    }
    if (relief.hasTown()) {
      legend.swatch(
          Scan.showsProbe(options) ? Colours.WALL : Colours.TOWN,
          Scan.showsProbe(options) ? 0 : 1,
          "town");
    }
    if (relief.hasHoles()) {
      legend.swatch(Colours.HOLE, 1, "hole");
    }
    if (relief.hasGaps()) {
      legend.swatch(Colours.NO_DATA, 1, "no data");
    }
  }

  private void overlay(Legend legend, Overlays overlays) {
    if (options.pageGrid()) {
      if (overlays.drawPageGrid()) {
        legend.swatch(Colours.INK, 0, "page");
      } else {
        notes.add(
            "the pages are too small for their grid to be drawn: choose a part with "
                + Hint.of(Setting.BOX));
      }
    }
    if (options.changesSince().isPresent()) {
      Cursor since = new Cursor(snapshot.cursor().world(), options.changesSince().getAsLong());
      overlays.drawChanges(snapshot.changedSince(since).patches());
      legend.swatch(Colours.CHANGED, Overlays.CHANGE_OPACITY, "changed since");
      legend.more("revision " + options.changesSince().getAsLong());
    }
  }
}
