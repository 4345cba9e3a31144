package dev.talus.viewer.internal.edit;

import dev.talus.Area;
import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.http.Request;

/**
 * One stroke that a page asks for.
 *
 * @param drag the same for all strokes that are undone together
 * @param radius also half the side of a square
 */
record Stroke(
    String name,
    Brush brush,
    Channel channel,
    long drag,
    double x,
    double y,
    double radius,
    boolean square) {
  private static final int MOST_RADIUS_CELLS = 256;
  private static final double MOST_METRES = 100_000;
  private static final int SMOOTHING_REACH = 2;

  static Stroke of(Request request, Grid grid) {
    String name = request.text("brush");
    double cell = Math.min(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
    double radius = request.number("radius", 0, MOST_RADIUS_CELLS * cell);
    long drag = request.whole("drag");
    Channel channel =
        switch (name) {
          case "paint" -> Channel.MATERIALS;
          case "hole", "close" -> Channel.HOLES;
          default -> Channel.HEIGHTS;
        };
    Brush brush = brush(name, request, radius, drag);
    if (channel == Channel.HEIGHTS) {
      brush = brush.withFalloff(request.number("falloff", 0, 1));
    }
    return new Stroke(
        name,
        brush,
        channel,
        drag,
        request.metres("x"),
        request.metres("y"),
        radius,
        request.flag("square"));
  }

  private static Brush brush(String name, Request request, double radius, long seed) {
    return switch (name) {
      case "raise" -> Brush.raise(request.number("amount", 0, MOST_METRES));
      case "lower" -> Brush.lower(request.number("amount", 0, MOST_METRES));
      case "noise" -> Brush.noise(request.number("amount", 0, MOST_METRES), radius / 2, seed);
      case "smooth" -> Brush.smooth(SMOOTHING_REACH).withStrength(request.number("strength", 0, 1));
      case "flatten" ->
          Brush.flatten(request.metres("level")).withStrength(request.number("strength", 0, 1));
      case "set" -> Brush.set(request.number("height", -MOST_METRES, MOST_METRES));
      case "paint" -> Brush.paint((int) request.number("material", 0, Character.MAX_VALUE));
      case "hole" -> Brush.hole();
      case "close" -> Brush.closeHoles();
      default -> throw new Refusal(Refusal.BAD_REQUEST, "There is no such brush.");
    };
  }

  /** All that it can change. A covered cell may start outside the shape. */
  Area reach(Grid grid) {
    double east = radius + Math.abs(grid.stepX());
    double north = radius + Math.abs(grid.stepY());
    return channel.within(grid, grid.area(x - east, y - north, x + east, y + north));
  }

  void apply(Edit edit) {
    if (square) {
      edit.brushBox(brush, x - radius, y - radius, x + radius, y + radius);
    } else {
      edit.brushCircle(brush, x, y, radius);
    }
  }
}
