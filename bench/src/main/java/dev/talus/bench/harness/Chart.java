package dev.talus.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An SVG chart of the speed-ups against peers, on a logarithmic scale. */
public final class Chart {
  private static final int ROW = 22;
  private static final int TOP = 50;
  private static final int LABELS = 470;
  private static final int WIDTH = 960;
  private static final double DECADE = 140;
  private static final double LEAST = 0.1;
  private static final double GREATEST = 100;

  private record Bar(String label, double ratio) {}

  private final List<Bar> bars = new ArrayList<>();
  private final StringBuilder svg = new StringBuilder();

  void add(String label, double ratio) {
    bars.add(new Bar(label.replace("`", ""), ratio));
  }

  public boolean isEmpty() {
    return bars.isEmpty();
  }

  public void write(Path file) throws IOException {
    int bottom = TOP + ROW * bars.size();
    line(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
        WIDTH, bottom + 10);
    line("<rect width='100%%' height='100%%' fill='white'/>");
    line("<text x='%d' y='18'>How many times as fast Talus is. Orange is slower.</text>", LABELS);
    for (String tick : List.of("0.1", "1", "10", "100")) {
      double x = x(Double.parseDouble(tick));
      line("<path d='M%.0f %dV%d' stroke='#ccc'/>", x, TOP - 4, bottom);
      line("<text x='%.0f' y='%d' text-anchor='middle'>%sx</text>", x, TOP - 10, tick);
    }
    for (int row = 0; row < bars.size(); row++) {
      draw(bars.get(row), TOP + ROW * row + ROW / 2);
    }
    line("</svg>");
    Files.writeString(file, svg);
  }

  private void draw(Bar bar, int y) {
    line("<text x='%d' y='%d' text-anchor='end'>%s</text>", LABELS - 10, y + 4, bar.label);
    line(
        "<path d='M%.0f %dH%.0f' stroke-width='14' stroke='%s'/>",
        x(1), y, x(bar.ratio), bar.ratio >= 1 ? "#3b7fb5" : "#e08a2c");
    line("<text x='%.0f' y='%d'>%.2fx</text>", x(Math.max(1, bar.ratio)) + 6, y + 4, bar.ratio);
  }

  private static double x(double ratio) {
    return LABELS + DECADE * Math.log10(Math.clamp(ratio, LEAST, GREATEST) / LEAST);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void line(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
