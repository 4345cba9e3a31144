package dev.talus.io.internal.picture;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes labels in pen strokes, since Java's own text needs fontconfig, which servers often lack.
 *
 * @param unit pixels to a tenth of a digit's height
 */
record Lettering(double unit) {
  private static final double GAP = 2.4;
  private static final double SPACE = 4.2;
  private static final double PEN = 1.12;
  private static final int ARC_PIECES = 20;

  /**
   * A line for each character: its strokes, parted by semicolons. A stroke runs through points
   * "x,y" and arcs "x,y,radius x,radius y,from,to", in degrees. The base line is y = 0.
   */
  private static final String STROKES =
      """
      0 3,5,3,5,0,360
      1 0.5,8.2 3,10 3,0;0.5,0 5.5,0
      2 3,7.2,2.8,2.8,165,-35 0.2,0 6,0
      3 3,7.6,2.6,2.4,160,-100;3,2.6,3,2.6,100,-160
      4 4.6,0 4.6,10 0,2.8 6.2,2.8
      5 5.5,10 1,10 2.9,3.2,3.1,3.2,135,-150
      6 3,3.1,3,3.1,0,360;3.6,4.5,3.6,5.5,60,195
      7 0,10 6,10 2,0
      8 3,7.7,2.6,2.3,0,360;3,2.7,3,2.7,0,360
      9 3,6.9,3,3.1,0,360;2.4,5.5,3.6,5.5,15,-120
      - 0,4.2 4,4.2
      . 0.3,0.3,0.3,0.3,0,360
      N 0,0 0,10 7,0 7,10
      a 2.8,3.5,2.8,3.5,0,360;5.6,7 5.6,0
      b 2.8,3.5,2.8,3.5,0,360;0,10.5 0,0
      c 3,3.5,3,3.5,45,315
      d 2.8,3.5,2.8,3.5,0,360;5.6,10.5 5.6,0
      e 0,3.7 2.9,3.5,2.9,3.5,3,318
      f 3.4,8.5,2,2,80,180 1.4,0;0,7 3.6,7
      g 2.8,3.5,2.8,3.5,0,360;5.6,7 2.8,-0.6,2.8,2.4,0,-150
      h 0,10.5 0,0;2.6,4.4,2.6,2.6,180,0 5.2,0
      i 0.2,7 0.2,0;0.2,9.8,0.2,0.2,0,360
      k 0,10.5 0,0;4.6,7 0,2.6;1.7,4.1 5,0
      l 0.2,10.5 0.2,0
      m 0,7 0,0;2.2,4.7,2.2,2.3,180,0 4.4,0;6.6,4.7,2.2,2.3,180,0 8.8,0
      n 0,7 0,0;2.6,4.4,2.6,2.6,180,0 5.2,0
      o 3,3.5,3,3.5,0,360
      p 2.8,3.5,2.8,3.5,0,360;0,7 0,-3
      r 0,7 0,0;2.8,4.2,2.8,2.8,180,80
      s 2.4,5.25,2.2,1.75,30,270 2.4,1.75,2.4,1.75,90,-155
      t 1.3,9.2 3,1.7,1.7,1.7,180,290;0,7 3.6,7
      u 0,7 2.6,2.6,2.6,2.6,180,360;5.2,7 5.2,0
      v 0,7 2.7,0 5.4,7
      w 0,7 2,0 4.2,6.6 6.4,0 8.4,7
      y 0,7 2.8,0;5.4,7 1.8,-2.6 0.5,-3
      """;

  private record Glyph(List<Line2D> lines, double advance) {}

  private static final Map<Character, Glyph> GLYPHS =
      STROKES.lines().collect(toUnmodifiableMap(line -> line.charAt(0), Lettering::parse));

  private static Glyph parse(String description) {
    List<Line2D> lines = new ArrayList<>();
    double width = 0;
    for (String stroke : description.substring(2).split(";", -1)) {
      List<Point2D> points = new ArrayList<>();
      for (String part : stroke.split(" ", -1)) {
        addPoints(
            Arrays.stream(part.split(",", -1)).mapToDouble(Double::parseDouble).toArray(), points);
      }
      for (int n = 1; n < points.size(); n++) {
        lines.add(new Line2D.Double(points.get(n - 1), points.get(n)));
        width = Math.max(width, lines.getLast().getBounds2D().getMaxX());
      }
    }
    return new Glyph(lines, width + GAP);
  }

  private static void addPoints(double[] part, List<Point2D> points) {
    if (part.length == 2) {
      points.add(new Point2D.Double(part[0], part[1]));
      return;
    }
    for (int n = 0; n <= ARC_PIECES; n++) {
      double angle = Math.toRadians(part[4] + (part[5] - part[4]) * n / ARC_PIECES);
      points.add(
          new Point2D.Double(
              part[0] + part[2] * StrictMath.cos(angle),
              part[1] + part[3] * StrictMath.sin(angle)));
    }
  }

  private static Glyph glyph(char letter) {
    return letter == ' '
        ? new Glyph(List.of(), SPACE)
        : Objects.requireNonNull(GLYPHS.get(letter), () -> "no strokes for " + letter);
  }

  int width(String text) {
    double advances = text.chars().mapToDouble(letter -> glyph((char) letter).advance).sum();
    return (int) Math.ceil((advances - GAP) * unit);
  }

  /** Writes from {@code left}, with digits centred on the level {@code middle}. */
  void write(Canvas canvas, String text, double left, double middle, int colour) {
    double base = Math.floor(middle + 5 * unit) + 0.5;
    double x = left;
    for (int n = 0; n < text.length(); n++) {
      Glyph glyph = glyph(text.charAt(n));
      List<Line2D> placed = new ArrayList<>();
      for (Line2D line : glyph.lines) {
        placed.add(
            new Line2D.Double(
                x + line.getX1() * unit,
                base - line.getY1() * unit,
                x + line.getX2() * unit,
                base - line.getY2() * unit));
      }
      if (!placed.isEmpty()) {
        canvas.stroke(placed, PEN * unit, colour);
      }
      x += glyph.advance * unit;
    }
  }
}
