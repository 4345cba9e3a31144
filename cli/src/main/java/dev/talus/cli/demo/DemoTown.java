package dev.talus.cli.demo;

import dev.talus.Edit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The demo's town: a square with a colonnade, and streets of houses around it. */
public final class DemoTown {
  /** Somewhere to probe, and the altitude of someone who is there. */
  public record Sight(String name, double x, double y, double z) {}

  private static final int WEST = 600;
  private static final int SOUTH = 300;
  static final float LEVEL = 40;
  static final int CENTRE_X = WEST + 33;
  static final int CENTRE_Y = SOUTH + 18;
  static final int RADIUS = 55;

  private static final double STOREY = 3;

  /** Plots on each side of the centre, and the metres that a plot and a street take. */
  private static final int PLOTS = 8;

  private static final double PLOT = 11.5;
  private static final double STREET = 6;

  public static final List<Sight> SIGHTS =
      List.of(
          new Sight("the street", WEST + 30, SOUTH + 18, LEVEL),
          new Sight("a cottage", WEST + 8, SOUTH + 8, LEVEL + 0.25),
          new Sight("a house, one floor up", WEST + 32, SOUTH + 8, LEVEL + STOREY + 0.25),
          new Sight("the colonnade", WEST + 10, SOUTH + 26, LEVEL + 0.5),
          new Sight("brushing a column", WEST + 8, SOUTH + 24, LEVEL + 0.5));

  /** Anticlockwise from outside. A corner's bits say whether it is east, north and on top. */
  private static final int[] BOX = {
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3,
    7, 1, 7, 5
  };

  private final DoubleStream.Builder vertices = DoubleStream.builder();
  private final IntStream.Builder triangles = IntStream.builder();
  private int vertexCount;

  private DemoTown() {}

  static void build(Edit edit) {
    edit.fillHeights(WEST, SOUTH, 66, 36, LEVEL);
    for (int n = 0; n < 5; n++) {
      place(edit, house(1 + n % 3), "house", 8 + 12 * n, 8);
    }
    place(edit, colonnade(), "colonnade", 8, 24);
    buildStreets(edit);
  }

  /** Blocks of houses along bending streets, lower and further apart towards the town's edge. */
  private static void buildStreets(Edit edit) {
    List<Mesh> houses = List.of(house(1), house(2), house(3));
    Random random = new Random(3);
    for (int row = -PLOTS; row < PLOTS; row++) {
      for (int plot = -PLOTS; plot < PLOTS; plot++) {
        double east = PLOT * plot + STREET * Math.floorDiv(plot, 4) + 1.5 * row + 10;
        double bend = east / 70;
        double north = PLOT * row + STREET * Math.floorDiv(row, 2) + 14 * StrictMath.sin(bend);
        double out = StrictMath.hypot(east, north) / RADIUS;
        boolean square = Math.abs(east) < 39 && Math.abs(north) < 23;
        if (!square && random.nextDouble(1, 2.1) > out) {
          Mesh house = houses.get(random.nextInt(out < 1 ? 3 : 2));
          double turn = 12 * StrictMath.cos(bend) + 90 * random.nextInt(4);
          settle(edit, house, CENTRE_X + east, CENTRE_Y + north, turn);
        }
      }
    }
  }

  /** Builds a house on a plot that is dry and nearly level, sunk to the plot's lowest corner. */
  private static void settle(Edit edit, Mesh house, double x, double y, double turn) {
    DoubleSummaryStatistics plot = new DoubleSummaryStatistics();
    for (int corner = 0; corner < 4; corner++) {
      plot.accept(edit.ground(Probe.primary(), x - 4 + 8 * (corner & 1), y - 4 + 4 * (corner & 2)));
    }
    if (plot.getMin() > 1 && plot.getMax() - plot.getMin() < 1.5 * STOREY) {
      edit.place(Placement.of(house).at(x, y, plot.getMin()).withTurn(turn).withName("house"));
    }
  }

  private static void place(Edit edit, Mesh mesh, String name, double east, double north) {
    double x = WEST + east;
    double y = SOUTH + north;
    edit.place(Placement.of(mesh).at(x, y, edit.ground(Probe.primary(), x, y)).withName(name));
  }

  private static Mesh house(int storeys) {
    DemoTown parts = new DemoTown();
    double eaves = storeys * STOREY;
    for (int storey = 0; storey < storeys; storey++) {
      parts.box(0, 0, 3.8, 3.8, storey * STOREY, storey * STOREY + 0.25);
    }
    for (int side = -1; side <= 1; side += 2) {
      parts.box(side * 3.9, 0, 0.1, 4, 0, eaves);
      // The street front has a gap for the door.
      parts.box(side * 2.2, 3.9, 1.6, 0.1, 0, eaves);
    }
    parts.box(0, -3.9, 3.8, 0.1, 0, eaves);
    parts.solid(0, 0, 4.5, 4.5, 0.1, eaves, eaves + 2);
    return parts.mesh();
  }

  private static Mesh colonnade() {
    DemoTown parts = new DemoTown();
    parts.box(24, 2, 25, 3, 0, 0.5);
    for (int x = 0; x <= 48; x += 4) {
      parts.box(x, 0, 0.2, 0.2, 0.5, 5);
      parts.box(x, 4, 0.2, 0.2, 0.5, 5);
    }
    parts.box(24, 2, 25, 3, 5, 5.5);
    return parts.mesh();
  }

  private void box(double x, double y, double halfX, double halfY, double bottom, double top) {
    solid(x, y, halfX, halfY, halfY, bottom, top);
  }

  /** A box whose top may be narrower from south to north, as a roof's ridge is. */
  private void solid(
      double x, double y, double halfX, double halfY, double topHalfY, double bottom, double top) {
    for (int corner = 0; corner < 8; corner++) {
      boolean upper = (corner & 4) != 0;
      double half = upper ? topHalfY : halfY;
      vertices
          .add((corner & 1) == 0 ? x - halfX : x + halfX)
          .add((corner & 2) == 0 ? y - half : y + half)
          .add(upper ? top : bottom);
    }
    for (int corner : BOX) {
      triangles.add(vertexCount + corner);
    }
    vertexCount += 8;
  }

  private Mesh mesh() {
    return Mesh.of(vertices.build().toArray(), triangles.build().toArray());
  }
}
