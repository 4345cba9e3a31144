package dev.talus.io.internal.picture;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.PictureOptions;
import java.util.Arrays;

/** Paints the ground, the water and the town, each pixel as the mean of several points. */
final class Relief {
  /**
   * In metres. What is higher above the ground is likely to float, and would cast a false shadow.
   */
  private static final double TALLEST_BUILDING = 25;

  /** The width of the surf, in points. */
  private static final double SURF = 3;

  private final Snapshot snapshot;
  private final PictureOptions options;
  private final Scales scales;
  private final int fineness;
  private final View points;
  private final Scan scan;
  private final Sun sun;
  private final Footprints town;
  private final boolean[] hole = new boolean[1];
  private int askedI = Integer.MIN_VALUE;
  private int askedJ;
  private boolean holes;
  private boolean gaps;

  Relief(Snapshot snapshot, View view, PictureOptions options, Scales scales) {
    this.snapshot = snapshot;
    this.options = options;
    this.scales = scales;
    fineness = options.size() <= 2048 ? 2 : 1;
    points = view.finer(fineness);
    scan = new Scan(snapshot, points, options);
    sun = new Sun(points);
    town = new Footprints(snapshot, points);
  }

  boolean hasTown() {
    return !town.isEmpty();
  }

  /** Whether any hole has been painted. */
  boolean hasHoles() {
    return holes;
  }

  /** Whether any cell without data has been painted. */
  boolean hasGaps() {
    return gaps;
  }

  /** Gives the colours of a row of pixels. Rows must be asked for in order. */
  void paint(int row, int[] pixels) {
    Arrays.fill(pixels, 0);
    for (int down = 0; down < fineness; down++) {
      int line = row * fineness + down;
      scan.read(line);
      for (int n = 0; n < points.columns(); n++) {
        int earlier = down * fineness + n % fineness;
        int pixel = n / fineness;
        pixels[pixel] = Colours.mix(pixels[pixel], colour(n, line), 1.0 / (earlier + 1));
      }
      sun.nextRow();
    }
  }

  private int colour(int column, int row) {
    double height = scan.heights[column];
    double floor = height < scales.water ? scales.water : height;
    boolean built = town.covers(column, row);
    double storeys = built ? Math.clamp(town.top(column, row) - floor, 0, TALLEST_BUILDING) : 0;
    double sunshine = sun.shine(column, floor * scales.exaggeration + storeys);
    if (Scan.showsProbe(options)) {
      if (built && town.isEdge(column, row)) {
        return Colours.WALL;
      }
      if (!Float.isNaN(scan.lifts[column])) {
        return scales.lift(scan.lifts[column]);
      }
      if (Double.isNaN(height) && !Float.isNaN(scan.levels[column])) {
        return Colours.TOWN;
      }
    } else if (built) {
      return town.colour(column, row);
    }
    return Double.isNaN(height) ? nothing(column, row) : ground(column, sunshine);
  }

  private int ground(int column, double sunshine) {
    double height = scan.heights[column];
    double slopeX = scan.slopesX[column];
    double slopeY = scan.slopesY[column];
    double light = Sun.light(slopeX * scales.exaggeration, slopeY * scales.exaggeration, sunshine);
    int colour = scales.terrain(height);
    if (!(height < scales.water)) {
      return Colours.lit(colour, light);
    }
    double depth = scales.water - height;
    double clarity = Math.max(0, 1 - depth / (scales.water - scales.heights.getMin()));
    double offshore = depth / (Scales.steepness(slopeX, slopeY) * points.pixel());
    return Colours.mix(
        Colours.lit(colour, 1 + (light - 1) * (0.1 + 0.3 * clarity)),
        Colours.FOAM,
        0.8 * Math.max(0, 1 - offshore / SURF));
  }

  private int nothing(int column, int row) {
    Grid grid = snapshot.grid();
    int i = cell((points.x(column) - grid.originX()) / grid.stepX(), grid.firstI(), grid.lastI());
    int j = cell((points.y(row) - grid.originY()) / grid.stepY(), grid.firstJ(), grid.lastJ());
    if (i != askedI || j != askedJ) {
      snapshot.getHoles(i, j, 1, 1, hole);
      askedI = i;
      askedJ = j;
    }
    holes |= hole[0];
    gaps |= !hole[0];
    return hole[0] ? Colours.HOLE : Colours.NO_DATA;
  }

  private static int cell(double index, int first, int last) {
    return Math.clamp((long) Math.floor(index), first, last - 1);
  }
}
