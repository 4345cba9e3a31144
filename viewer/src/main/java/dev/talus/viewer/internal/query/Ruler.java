package dev.talus.viewer.internal.query;

import dev.talus.Hit;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The profile and the sight line between two points. */
public final class Ruler {
  private static final int POINTS = 257;
  private static final double HIGHEST_EYE = 100_000;

  /**
   * In metres. A sight line ignores this much at its start, and so must the search for its
   * obstacle.
   */
  private static final double MARGIN = 0.001;

  /**
   * What lies between the points.
   *
   * @param terrain heights at even steps from the first point to the second
   * @param top likewise the highest surface, which may be a roof
   */
  private record Section(
      List<Double> terrain, List<Double> top, boolean blocked, @Nullable Obstacle obstacle) {}

  private record Obstacle(List<Double> point, @Nullable Named placement) {}

  private Ruler() {}

  public static Reply measure(Snapshot now, Request request) {
    double[] from = request.vector("from");
    double[] to = request.vector("to");
    double eye = request.number("eye", 0, HIGHEST_EYE);
    List<Double> terrain = new ArrayList<>();
    List<Double> top = new ArrayList<>();
    for (int n = 0; n < POINTS; n++) {
      double x = from[0] + (to[0] - from[0]) * n / (POINTS - 1);
      double y = from[1] + (to[1] - from[1]) * n / (POINTS - 1);
      terrain.add((double) now.height(x, y));
      top.add((double) now.ground(Probe.collisionDown(), x, y));
    }
    from[2] += eye;
    to[2] += eye;
    boolean blocked = now.blocked(from[0], from[1], from[2], to[0], to[1], to[2]);
    return Reply.json(new Section(terrain, top, blocked, blocked ? obstacle(now, from, to) : null));
  }

  private static @Nullable Obstacle obstacle(Snapshot now, double[] from, double[] to) {
    double dx = to[0] - from[0];
    double dy = to[1] - from[1];
    double dz = to[2] - from[2];
    double length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    double skip = MARGIN / length;
    Hit hit = new Hit();
    return now.cast(
            from[0] + dx * skip, from[1] + dy * skip, from[2] + dz * skip, dx, dy, dz, length, hit)
        ? new Obstacle(List.of(hit.x(), hit.y(), hit.z()), Named.of(now, hit.placement()))
        : null;
  }
}
