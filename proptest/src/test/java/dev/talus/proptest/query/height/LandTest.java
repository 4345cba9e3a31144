package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Footprints against dense sampling. */
@Campaign
class LandTest {
  private static final int RIM = 4000;

  @Property(seed = "66", tries = 40, shrinking = ShrinkingMode.OFF)
  void aFootprintLandsOnTheHighestPointUnderIt(@ForAll long seed) throws IOException {
    Random random = new Random(seed * 31 + 66);
    Reference model = new Reference(Landscapes.grid(random));
    Grid grid = model.grid;
    double cell = Math.min(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
    double radius = cell * Math.pow(10, random.nextDouble(-1.5, 1.3));
    double[] xs = Landscapes.xs(random, grid, 30);
    double[] ys = Landscapes.ys(random, grid, 30);
    float[] landed = new float[xs.length];
    try (Scratch scratch = new Scratch();
        World world =
            World.create(scratch.path(), grid, edit -> Landscapes.roughen(random, edit, model));
        Snapshot now = world.snapshot()) {
      now.land(xs, ys, radius, landed);
      Coverage.atLeast(40, "footprints that land", xs.length, k -> Float.isFinite(landed[k]));
      for (int k = 0; k < xs.length; k++) {
        String where = xs[k] + ", " + ys[k] + " within " + radius + " on " + grid;
        assertThat(now.land(xs[k], ys[k], 0)).isEqualByComparingTo(now.height(xs[k], ys[k]));
        assertThat(now.land(xs[k], ys[k], radius)).isEqualByComparingTo(landed[k]);
        double sampled = highestSample(model, xs[k], ys[k], radius);
        if (sampled == Double.NEGATIVE_INFINITY) {
          assertThat(landed[k]).as(where).isNaN();
        } else {
          // Ground rises by at most 1,000 m a cell along each axis.
          double slack = 1500 * (radius / cell) * (2 * Math.PI / RIM) + 0.02;
          assertThat((double) landed[k])
              .as(where)
              .isCloseTo(sampled + slack / 2, within(slack / 2 + 0.01));
        }
      }
    }
  }

  /** The highest point of a disc is on its rim or at a sample. */
  private static double highestSample(Reference model, double x, double y, double radius) {
    double highest = Double.NEGATIVE_INFINITY;
    for (int n = 0; n < RIM; n++) {
      double angle = 2 * Math.PI * (n + 0.5) / RIM;
      highest = higher(highest, model, x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
    Grid grid = model.grid;
    for (int j = grid.firstJ(); j <= grid.lastJ(); j++) {
      for (int i = grid.firstI(); Math.abs(grid.y(j) - y) <= radius && i <= grid.lastI(); i++) {
        for (int n = 0; n < 4 && Math.hypot(grid.x(i) - x, grid.y(j) - y) <= radius; n++) {
          // Each of the four cells around it, since only some may have ground.
          highest =
              higher(
                  highest,
                  model,
                  grid.x(i) + grid.stepX() * (n % 2 == 0 ? 1e-6 : -1e-6),
                  grid.y(j) + grid.stepY() * (n < 2 ? 1e-6 : -1e-6));
        }
      }
    }
    return highest;
  }

  private static double higher(double highest, Reference model, double x, double y) {
    Reference.Ground ground = model.at(x, y);
    return ground == null ? highest : Math.max(highest, ground.height());
  }

  @Example
  void onASlopeAFootprintLandsHigherThanAPointTouches() throws IOException {
    float[] slope = {0, 30, 40, 70};
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(),
                Grid.of(2, 2).withStep(100, 100),
                edit -> edit.setHeights(0, 0, 2, 2, slope));
        Snapshot now = world.snapshot()) {
      assertThat(now.land(50, 50, 2)).isEqualTo(now.height(50, 50) + 1);
      assertThat(now.land(-3, -4, 4.9)).isNaN();
      assertThat(now.land(0, 0, 10_000)).isEqualTo(70);
      assertThatIllegalArgumentException().isThrownBy(() -> now.land(0, 0, -1));
    }
  }
}
