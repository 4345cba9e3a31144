package dev.talus.recast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Snapshot;
import dev.talus.Walker;

/** Sends a real walker along routes. */
final class Follower {
  private Follower() {}

  /** It heads for each point in turn, and must get within half its radius, on the right storey. */
  static void assertFollows(Snapshot now, Walker walker, Route route) {
    assertThat(route.outcome()).isEqualTo(Route.Outcome.FOUND);
    Route.Point start = route.points().getFirst();
    double[] x = {start.x()};
    double[] y = {start.y()};
    double[] z = {start.z()};
    Walker.Stop[] stop = new Walker.Stop[1];
    Walker.Bodies body = Walker.Bodies.of(x, y, z).withStops(stop);
    double stride = walker.radius() / 2;
    for (Route.Point point : route.points()) {
      double left = Math.hypot(point.x() - x[0], point.y() - y[0]);
      for (int strides = (int) (1.2 * left / stride) + 5; strides > 0 && left > 1e-3; strides--) {
        double share = Math.min(1, stride / left);
        double[] dx = {share * (point.x() - x[0])};
        double[] dy = {share * (point.y() - y[0])};
        now.walk(walker, body, dx, dy);
        left = Math.hypot(point.x() - x[0], point.y() - y[0]);
      }
      assertThat(left < walker.radius() / 2 && Math.abs(z[0] - point.z()) < walker.height() / 2)
          .as(
              () ->
                  "%s at (%s, %s, %s) on the way to %s of %s"
                      .formatted(stop[0], x[0], y[0], z[0], point, route))
          .isTrue();
    }
  }
}
