package dev.talus.io.internal.picture;

import dev.talus.io.PictureOptions;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.function.DoubleToIntFunction;

/** Writes entries down the right of a sheet. Lengths are pixels on a picture of the usual size. */
final class Legend {
  private static final int HEIGHT_RAMP = 240;
  private static final int LIFT_RAMP = 110;
  private static final int RAMP_WIDTH = 22;
  private static final int SWATCH = 14;
  private static final int LINE = 24;
  private static final int LONGEST_BAR = 150;

  private final Sheet sheet;
  private final Canvas canvas;
  private final int left;
  private int y;

  Legend(Sheet sheet) {
    this.sheet = sheet;
    canvas = sheet.canvas;
    left = sheet.legendLeft();
    y = sheet.top;
  }

  /** Room for every entry that a picture may turn out to need. */
  static int height(PictureOptions options) {
    return HEIGHT_RAMP + 14 * LINE + (Scan.showsProbe(options) ? LIFT_RAMP + 3 * LINE : 0);
  }

  /** Where the entries so far end. */
  int bottom() {
    return y;
  }

  void northArrow() {
    double middle = left + sheet.pixels(RAMP_WIDTH) / 2.0 + 0.5;
    int wing = sheet.pixels(6);
    canvas.stroke(
        List.of(
            new Line2D.Double(middle, y + 1, middle, y + sheet.pixels(34)),
            new Line2D.Double(middle, y + 1, middle - wing, y + 2 * wing),
            new Line2D.Double(middle, y + 1, middle + wing, y + 2 * wing)),
        1.5 * sheet.letters.unit(),
        Colours.INK);
    label("N", y + sheet.pixels(18));
    y += sheet.pixels(2.3 * LINE);
  }

  void scaleBar() {
    double metres = Marks.roundDown(sheet.pixels(LONGEST_BAR) * sheet.view.pixel());
    int length = (int) Math.round(metres / sheet.view.pixel());
    text(metres >= 1000 ? Marks.text(metres / 1000) + " km" : Marks.text(metres) + " m");
    int thickness = sheet.pixels(5);
    canvas.outline(left + 1, y, length - 2, thickness, Colours.INK);
    canvas.fill(left, y, length / 2, thickness, Colours.INK, 1);
    y += sheet.pixels(1.4 * LINE);
  }

  void heights(Scales scales) {
    text("height in metres");
    ramp(scales.heights.getMin(), scales.heights.getMax(), HEIGHT_RAMP, scales::terrain);
  }

  void lifts(String mode, Scales scales) {
    text("ground in mode " + mode);
    text("metres above terrain");
    ramp(scales.leastLift(), scales.greatestLift(), LIFT_RAMP, scales::lift);
  }

  private void ramp(double low, double high, int usualLength, DoubleToIntFunction colours) {
    if (low == high) {
      swatch(colours.applyAsInt(low), 1, Marks.height(low));
      return;
    }
    int length = sheet.pixels(usualLength);
    int width = sheet.pixels(RAMP_WIDTH);
    double perPixel = (high - low) / (length - 1);
    y += sheet.pixels(4);
    for (int n = 0; n < length; n++) {
      canvas.fill(left, y + n, width, 1, colours.applyAsInt(high - n * perPixel), 1);
    }
    canvas.outline(left, y, width, length, Colours.INK);
    for (double mark : Marks.between(low, high, sheet.pixels(LINE - 4) * perPixel)) {
      int level = y + (int) Math.round((high - mark) / perPixel);
      canvas.fill(left + width, level, sheet.pixels(5), 1, Colours.INK, 1);
      label(Marks.text(mark), level);
    }
    y += length + sheet.pixels(LINE);
  }

  void swatch(int colour, double opacity, String name) {
    int width = sheet.pixels(RAMP_WIDTH);
    int height = sheet.pixels(SWATCH);
    canvas.fill(left, y, width, height, colour, opacity);
    canvas.outline(left, y, width, height, opacity < 1 ? colour : Colours.INK);
    label(name, y + height / 2 - 1);
    y += sheet.pixels(LINE);
  }

  /** A line that carries on the name beside a swatch. */
  void more(String name) {
    label(name, y);
    y += sheet.pixels(LINE - 6);
  }

  private void text(String line) {
    sheet.letters.write(canvas, line, left, y + sheet.pixels(5), Colours.INK);
    y += sheet.pixels(LINE - 4);
  }

  private void label(String text, int level) {
    sheet.letters.write(canvas, text, left + sheet.pixels(RAMP_WIDTH + 11), level, Colours.INK);
  }
}
