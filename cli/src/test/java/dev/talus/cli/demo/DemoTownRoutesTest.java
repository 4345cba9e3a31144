package dev.talus.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Box;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.recast.Navigation;
import dev.talus.recast.Route;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A walker follows Recast's routes through the demo's town, and into its houses. */
@Tag("campaign")
@Tag("campaign-only")
class DemoTownRoutesTest {
  /** Metres from the centre, which take in the whole town. */
  private static final int REACH = 120;

  private static final int ROUTES = 1500;
  private static final Walker PERSON = Walker.standard();
  private static final double STRIDE = 0.15;

  private final SplittableRandom random = new SplittableRandom(Long.getLong("talus.seed", 1));

  @Test
  void aWalkerFollowsEveryRoute(@TempDir Path folder) {
    try (World world = World.create(folder, Island.GRID, Island::build)) {
      world.edit(DemoTown::build);
      Box region =
          Box.of(
              DemoTown.CENTRE_X - REACH,
              DemoTown.CENTRE_Y - REACH,
              DemoTown.CENTRE_X + REACH,
              DemoTown.CENTRE_Y + REACH);
      Navigation navigation = Navigation.of(PERSON, region);
      try (Snapshot now = world.snapshot()) {
        navigation.update(now);
        int found = 0;
        int indoors = 0;
        for (int n = 0; n < ROUTES; n++) {
          Route.Point from = somewhere(now, region);
          Route.Point to = somewhere(now, region);
          Route route = navigation.route(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
          if (route.found()) {
            follow(now, route);
            found++;
            indoors += now.ground(Probe.collisionDown(), to.x(), to.y()) > to.z() + 2 ? 1 : 0;
          }
        }
        assertThat(found).isGreaterThan(ROUTES / 2);
        assertThat(indoors).isGreaterThan(ROUTES / 20);
      }
    }
  }

  private Route.Point somewhere(Snapshot now, Box region) {
    double x = random.nextDouble(region.minX(), region.maxX());
    double y = random.nextDouble(region.minY(), region.maxY());
    return new Route.Point(x, y, now.ground(Probe.collisionUp(), x, y));
  }

  private static void follow(Snapshot now, Route route) {
    Route.Point start = route.points().getFirst();
    double[] x = {start.x()};
    double[] y = {start.y()};
    double[] z = {start.z()};
    Walker.Bodies body = Walker.Bodies.of(x, y, z);
    for (Route.Point point : route.points()) {
      double left = Math.hypot(point.x() - x[0], point.y() - y[0]);
      for (int strides = (int) (1.2 * left / STRIDE) + 5; strides > 0 && left > 1e-3; strides--) {
        double share = Math.min(1, STRIDE / left);
        double[] dx = {share * (point.x() - x[0])};
        double[] dy = {share * (point.y() - y[0])};
        now.walk(PERSON, body, dx, dy);
        left = Math.hypot(point.x() - x[0], point.y() - y[0]);
      }
      assertThat(left < STRIDE && Math.abs(z[0] - point.z()) < PERSON.height() / 2)
          .as(() -> "stuck at (%s, %s, %s) before %s".formatted(x[0], y[0], z[0], point))
          .isTrue();
    }
  }
}
