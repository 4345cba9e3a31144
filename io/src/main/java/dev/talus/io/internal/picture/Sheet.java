package dev.talus.io.internal.picture;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** The page: a framed map with coordinates along two sides, and room for a legend on the right. */
final class Sheet {
  /** These lengths are pixels on a picture of the usual size. */
  private static final int MARGIN = 22;

  private static final int TICK = 5;
  private static final int BOTTOM = 40;
  private static final int LEGEND_GAP = 30;
  private static final int LEGEND_WIDTH = 180;
  private static final int USUAL_SIZE = 1024;

  final Canvas canvas;
  final Lettering letters;
  final View view;
  final int left;
  final int top;

  private final double zoom;
  private final double[] northings;

  Sheet(View view, int legendHeight) {
    this.view = view;
    zoom = Math.max(1, (double) Math.max(view.columns(), view.rows()) / USUAL_SIZE);
    letters = new Lettering(1.15 * zoom);
    northings = Marks.between(view.south(), view.north(), pixels(80) * view.pixel());
    int widest =
        Arrays.stream(northings).mapToInt(y -> letters.width(Marks.text(y))).max().orElse(0);
    left = pixels(MARGIN + TICK) + widest;
    top = pixels(MARGIN);
    int height = top + Math.max(view.rows(), pixels(legendHeight)) + pixels(BOTTOM);
    canvas = new Canvas(legendLeft() + pixels(LEGEND_WIDTH), height);
  }

  /** A length on a picture of the usual size, enlarged for this one. */
  int pixels(double usual) {
    return (int) Math.round(usual * zoom);
  }

  int legendLeft() {
    return left + view.columns() + pixels(LEGEND_GAP);
  }

  /** Writes as much of the sheet as the map and the legend have used. */
  void writePng(OutputStream out, int legendBottom) throws IOException {
    canvas.writePng(out, Math.max(top + view.rows() + pixels(BOTTOM), legendBottom + pixels(TICK)));
  }

  void drawFrame() {
    canvas.outline(left, top, view.columns(), view.rows(), Colours.INK);
    int tick = pixels(TICK);
    for (double y : northings) {
      int level = top + (int) Math.round(view.row(y) - 0.5);
      String label = Marks.text(y);
      canvas.fill(left - tick, level, tick, 1, Colours.INK, 1);
      letters.write(
          canvas, label, left - 2 * tick - letters.width(label), level, Colours.FAINT_INK);
    }
    int bottom = top + view.rows();
    // Close up, map coordinates have many digits.
    int room = Math.max(pixels(80), letters.width(Marks.text(Math.rint(view.west())) + "-.0000"));
    for (double x : Marks.between(view.west(), view.east(), room * view.pixel())) {
      int place = left + (int) Math.round(view.column(x) - 0.5);
      String label = Marks.text(x);
      canvas.fill(place, bottom, 1, tick, Colours.INK, 1);
      double start = Math.max(tick, place - letters.width(label) / 2.0);
      letters.write(canvas, label, start, bottom + pixels(17), Colours.FAINT_INK);
    }
  }
}
