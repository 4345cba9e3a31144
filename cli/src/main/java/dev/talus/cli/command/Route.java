package dev.talus.cli.command;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.table.Table;
import java.util.Locale;

/** One body that heads for goals in strides, and prints a row after each. */
final class Route {
  /** Metres. A body this near has arrived: adding up strides leaves as much over. */
  private static final double GRAIN = 1e-6;

  /** A body that gains less than this share of a stride is stuck, however long it might creep. */
  private static final double LEAST_GAIN = 1e-3;

  private final Snapshot now;
  private final Walker walker;
  private final CsvWriter out;
  private final double[] x;
  private final double[] y;
  private final float[] z;
  private final Walker.Stop[] stop = {Walker.Stop.NONE};
  private final long[] obstacle = {Placement.NONE};
  private final Walker.Bodies body;

  /** Prints the header and the start. */
  Route(Snapshot now, Walker walker, Arguments.Position start, CsvWriter out) {
    this.now = now;
    this.walker = walker;
    this.out = out;
    x = new double[] {start.x()};
    y = new double[] {start.y()};
    z = new float[] {(float) start.z()};
    body = Walker.Bodies.of(x, y, z).withStops(stop).withObstacles(obstacle);
    out.writeRecord("x", "y", "z", "stop", "placement");
    print();
  }

  /** Returns whether it arrived. */
  boolean walkTo(Arguments.Point goal, double stride) {
    while (distanceTo(goal) > GRAIN) {
      double left = distanceTo(goal);
      double length = left - stride > GRAIN ? stride : left;
      Walker.Stop before = stop[0];
      double[] dx = {(goal.x() - x[0]) / left * length};
      double[] dy = {(goal.y() - y[0]) / left * length};
      now.walk(walker, body, dx, dy);
      boolean stuck = left - distanceTo(goal) < LEAST_GAIN * length;
      if (!stuck || stop[0] != before) {
        print();
      }
      if (stuck) {
        return false;
      }
    }
    return true;
  }

  /** Why the body is not at the goal. */
  String shortfall(Arguments.Point goal) {
    return String.format(
        Locale.ROOT,
        "stopped %.3f m short of %s: %s%s",
        distanceTo(goal),
        Numbers.point(goal.x(), goal.y()),
        cause(),
        obstacle[0] == Placement.NONE ? "" : ", placement " + obstacle[0]);
  }

  private double distanceTo(Arguments.Point goal) {
    return Math.hypot(goal.x() - x[0], goal.y() - y[0]);
  }

  private String cause() {
    return stop[0].name().toLowerCase(Locale.ROOT);
  }

  private void print() {
    out.writeRecord(
        Numbers.micrometres(x[0]),
        Numbers.micrometres(y[0]),
        Numbers.text(z[0]),
        stop[0] == Walker.Stop.NONE ? "" : cause(),
        Table.id(obstacle[0], Placement.NONE));
  }
}
