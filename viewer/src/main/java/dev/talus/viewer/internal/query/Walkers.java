package dev.talus.viewer.internal.query;

import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves each page's first-person body with {@link Snapshot#move}. The page keeps the position and
 * the speed. What is kept here is only what a body stands on, so that it rides a placement.
 */
public final class Walkers {
  private static final int MOST_BODIES = 16;
  private static final double GRAVITY = 9.81;
  private static final double TICK = 1.0 / 60;
  private static final double LONGEST_SECONDS = 0.5;

  /** In metres a second. */
  private static final double JUMP = 4.5;

  private static final double FASTEST = 60;

  /**
   * Where a body is after a move.
   *
   * @param rise its upward speed
   * @param stop the last thing that it met during the move
   * @param bottomless whether it is in the air with no ground at all below it
   */
  private record Outcome(
      List<Double> at,
      double rise,
      Walker.State state,
      @Nullable Named ground,
      Walker.Stop stop,
      @Nullable Named obstacle,
      boolean ceiling,
      boolean bottomless) {}

  private final LinkedHashMap<Long, Body> bodies = new LinkedHashMap<>();

  public synchronized Reply move(Snapshot now, Request request) {
    long id = request.whole("body");
    Body body = Objects.requireNonNullElseGet(bodies.remove(id), Body::new);
    bodies.put(id, body);
    if (bodies.size() > MOST_BODIES) {
      bodies.pollFirstEntry();
    }
    return Reply.json(body.move(now, request));
  }

  private static final class Body {
    private final double[] x = {0};
    private final double[] y = {0};
    private final double[] z = {0};
    private final Walker.State[] state = {Walker.State.AIRBORNE};
    private final Walker.Stop[] stop = {Walker.Stop.NONE};
    private final long[] obstacle = {Placement.NONE};
    private final long[] ground = {Placement.NONE};
    private final boolean[] ceiling = {false};
    private final Walker.Bodies arrays =
        Walker.Bodies.of(x, y, z)
            .withStates(state)
            .withStops(stop)
            .withObstacles(obstacle)
            .withPlacements(ground)
            .withCeilings(ceiling);

    Outcome move(Snapshot now, Request request) {
      double[] at = request.vector("at");
      double seconds = request.number("seconds", 0, LONGEST_SECONDS);
      int ticks = Math.max(1, (int) Math.ceil(seconds / TICK));
      double tick = seconds / ticks;
      double[] dx = {request.number("east", -FASTEST, FASTEST) * tick};
      double[] dy = {request.number("north", -FASTEST, FASTEST) * tick};
      double rise = request.number("rise", -FASTEST, FASTEST);
      if (request.flag("jump") && state[0] == Walker.State.GROUNDED) {
        rise = JUMP;
      }
      x[0] = at[0];
      y[0] = at[1];
      z[0] = at[2];
      Walker.Stop met = Walker.Stop.NONE;
      long metPlacement = Placement.NONE;
      boolean bumped = false;
      for (int n = 0; n < ticks; n++) {
        rise = Math.max(rise - GRAVITY * tick, -FASTEST);
        now.move(Walker.standard(), arrays, dx, dy, new double[] {rise * tick});
        boolean held = state[0] == Walker.State.GROUNDED || state[0] == Walker.State.CRUSHED;
        rise = held || (ceiling[0] && rise > 0) ? 0 : rise;
        bumped |= ceiling[0];
        if (stop[0] != Walker.Stop.NONE) {
          met = stop[0];
          metPlacement = obstacle[0];
        }
      }
      boolean bottomless =
          state[0] == Walker.State.AIRBORNE
              && Float.isNaN(now.cast(x[0], y[0], z[0], 0, 0, -1, Double.POSITIVE_INFINITY));
      return new Outcome(
          List.of(x[0], y[0], z[0]),
          rise,
          state[0],
          Named.of(now, ground[0]),
          met,
          Named.of(now, metPlacement),
          bumped,
          bottomless);
    }
  }
}
