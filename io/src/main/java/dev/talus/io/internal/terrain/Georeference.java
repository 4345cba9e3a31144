package dev.talus.io.internal.terrain;

import dev.talus.Grid;
import dev.talus.io.internal.geo.Anchor;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.GroundScale;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;

/**
 * Where a map lies, in the units of its coordinate system.
 *
 * @param west the x of the south-west sample, which is the centre of its pixel
 * @param south its y
 */
public record Georeference(
    double west, double south, double cellX, double cellY, Size size, CoordinateSystem system) {
  /** No survey in metres has cells under a millimetre. */
  private static final double LEAST_METRES = 0.001;

  /** The samples of a grid whose indices start at 0 and whose steps are positive. */
  public static Georeference of(Grid grid, CoordinateSystem system) {
    double unit = system.unit();
    return new Georeference(
        grid.originX() / unit,
        grid.originY() / unit,
        grid.stepX() / unit,
        grid.stepY() / unit,
        new Size(grid.columns(), grid.rows()),
        system);
  }

  public Georeference in(CoordinateSystem other) {
    return new Georeference(west, south, cellX, cellY, size, other);
  }

  public double x(double column) {
    return west + column * cellX;
  }

  public double y(double row) {
    return south + row * cellY;
  }

  public double middleX() {
    return x((size.columns() - 1) / 2.0);
  }

  public double middleY() {
    return y((size.rows() - 1) / 2.0);
  }

  /** Whether numbers without a unit could be degrees. A map from (0, 0) is a local one. */
  public boolean mayBeDegrees() {
    boolean local = Math.abs(west) <= cellX && Math.abs(south) <= cellY;
    boolean wholeGlobe = Math.abs(cellX * size.columns() - 360) <= cellX;
    return !local && isOnTheGlobe() && (Math.max(cellX, cellY) < 1 || wholeGlobe);
  }

  /** Cells in metres are round decimals, and 0.00083333 is three seconds of arc. */
  public boolean isSurelyDegrees() {
    double seconds = cellY * 3600;
    boolean wholeSeconds = Math.abs(seconds / Math.rint(seconds) - 1) < 1e-4;
    boolean round = Math.abs(cellY * 10_000 - Math.rint(cellY * 10_000)) < 1e-3;
    return mayBeDegrees() && (cellY < LEAST_METRES || (wholeSeconds && !round));
  }

  private boolean isOnTheGlobe() {
    return west >= -181 && x(size.columns() - 1) <= 361 && south >= -91 && y(size.rows() - 1) <= 91;
  }

  public GroundScale scale() {
    return GroundScale.at(system, middleX(), middleY());
  }

  /**
   * Gives a grid the map's cells and place, in metres on the ground. A map whose own coordinates
   * would give wrong distances starts at (0, 0).
   */
  public Grid place(TerrainInput input, Grid grid) throws IOException {
    if (system.geographic() && !isOnTheGlobe()) {
      throw input.refusal(
          "is in degrees, but its corner %s or its size is off the globe"
              .formatted(Metres.point(west, south)));
    }
    GroundScale scale = scale();
    try {
      Grid sized = grid.withStep(cellX * scale.x(), cellY * scale.y());
      return scale.stretched() ? sized : sized.withOrigin(west * scale.x(), south * scale.y());
    } catch (IllegalArgumentException e) {
      throw input.refusal("cannot be placed: " + e.getMessage());
    }
  }

  /** Says how {@link #place} changed the map's numbers, if it did. */
  public void note(TerrainInput input) {
    GroundScale scale = scale();
    String cells = Metres.rounded(cellX * scale.x()) + " x " + Metres.rounded(cellY * scale.y());
    if (system.geographic()) {
      input.note(
          "the map is in degrees from longitude %s, latitude %s; its cells are %s m at its middle latitude, %s"
              .formatted(
                  Metres.rounded(west), Metres.rounded(south), cells, Metres.rounded(middleY())));
    } else if (scale.stretched()) {
      input.note(
          "the map's projection stretches distances; on the ground, its middle cells are %s m"
              .formatted(cells));
    } else if (system.unit() != 1) {
      input.note(
          "positions are in units of %s m, and became metres"
              .formatted(Metres.rounded(system.unit())));
    }
  }

  /** Where a world lies whose grid has this map's samples. */
  public Anchor anchor(Grid grid) {
    double perX = cellX / grid.stepX();
    double perY = cellY / grid.stepY();
    return new Anchor(
        system, west - grid.originX() * perX, south - grid.originY() * perY, perX, perY);
  }
}
