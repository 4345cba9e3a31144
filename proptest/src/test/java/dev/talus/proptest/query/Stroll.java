package dev.talus.proptest.query;

import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.Walker.Stop;

/** One body after a walk. */
public record Stroll(double x, double y, float z, Stop stop, long obstacle) {
  public static Stroll at(double x, double y, double z) {
    return new Stroll(x, y, (float) z, Stop.NONE, 0);
  }

  public Stroll by(Snapshot now, Walker walker, double dx, double dy) {
    double[] xs = {x};
    double[] ys = {y};
    float[] zs = {z};
    Stop[] stops = new Stop[1];
    long[] ids = new long[1];
    Walker.Bodies bodies = Walker.Bodies.of(xs, ys, zs).withStops(stops).withObstacles(ids);
    now.walk(walker, bodies, new double[] {dx}, new double[] {dy});
    return new Stroll(xs[0], ys[0], zs[0], stops[0], ids[0]);
  }

  public Stroll inTicks(Snapshot now, Walker walker, double dx, double dy, int ticks) {
    Stroll body = this;
    for (int tick = 0; tick < ticks; tick++) {
      body = body.by(now, walker, dx / ticks, dy / ticks);
    }
    return body;
  }
}
