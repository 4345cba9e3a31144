package com.example.crowd;

import dev.talus.Box;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.recast.Navigation;
import dev.talus.recast.Route;
import java.util.List;
import java.util.SplittableRandom;

/** Places to go to, and Recast's ways there round the houses. */
final class Errands {
  private static final double FURTHEST = 40;

  /** The default is fine enough for doors. These houses have none, and large cells are quicker. */
  private static final double CELL = 0.5;

  private final SplittableRandom random = new SplittableRandom(3);
  private final Navigation navigation =
      Navigation.of(Walker.standard(), Box.of(0, 0, Valley.METRES, Valley.METRES), CELL);

  /** Builds the whole mesh at first, and later the tiles with new craters. Returns how many. */
  int update(Snapshot now) {
    return navigation.update(now);
  }

  /** The way to a random place nearby. It is empty if there is none, as to a place in a house. */
  List<Route.Point> from(Snapshot now, double x, double y) {
    double toX = Math.clamp(x + random.nextDouble(-FURTHEST, FURTHEST), 1, Valley.METRES - 1);
    double toY = Math.clamp(y + random.nextDouble(-FURTHEST, FURTHEST), 1, Valley.METRES - 1);
    return navigation.route(x, y, now.height(x, y), toX, toY, now.height(toX, toY)).points();
  }
}
