package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Queries on random worlds against the slow reference. */
@Campaign
class SurfaceTest {
  private static final int POINTS = 1500;

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  private static void onRandomWorld(Random random, BiConsumer<Snapshot, Reference> check)
      throws IOException {
    Reference model = new Reference(Landscapes.grid(random));
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(), model.grid, edit -> Landscapes.roughen(random, edit, model));
        Snapshot now = world.snapshot()) {
      check.accept(now, model);
    }
  }

  @Property(seed = "1", tries = 50)
  void batchesAndSingleQueriesMatchTheReference(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorld(
        random,
        (now, model) -> {
          double[] xs = Landscapes.xs(random, model.grid, POINTS);
          double[] ys = Landscapes.ys(random, model.grid, POINTS);
          for (Answers answers :
              new Answers[] {Answers.batched(now, xs, ys), Answers.singly(now, xs, ys)}) {
            Coverage.atLeast(
                40, "points on ground", POINTS, k -> Float.isFinite(answers.heights[k]));
            for (int k = 0; k < POINTS; k++) {
              double x = xs[k];
              double y = ys[k];
              assertMatches(answers, k, model.at(x, y), () -> model.grid + " at " + x + ", " + y);
            }
          }
        });
  }

  private static void assertMatches(
      Answers answers, int k, Reference.Ground ground, Supplier<String> where) {
    float[] normal = {answers.nx[k], answers.ny[k], answers.nz[k]};
    if (ground == null) {
      assertThat(answers.heights[k]).as(where).isNaN();
      assertThat(normal).as(where).containsOnly(Float.NaN);
      assertThat(answers.materials[k]).as(where).isEqualTo(Snapshot.NO_MATERIAL);
      return;
    }
    assertThat((double) answers.heights[k])
        .as(where)
        .isCloseTo(ground.height(), within(2e-7 * ground.scale() + 1e-30));
    assertThat(answers.materials[k]).as(where).isEqualTo(ground.material());
    // Within rounding of the fold either triangle is right, but exactly on it the rule decides.
    if (!ground.clamped() && (ground.offFold() > 1e-6 || ground.offFold() == 0)) {
      for (int axis = 0; axis < 3; axis++) {
        assertThat((double) normal[axis])
            .as(where)
            .isCloseTo(ground.normal().get(axis), within(1e-6));
      }
    }
  }

  @Property(seed = "2", tries = 15)
  void theSurfaceIsContinuousOverEveryEdgeAndFold(@ForAll long seed) throws IOException {
    onRandomWorld(
        new Random(seed),
        (now, model) -> {
          Grid grid = model.grid;
          // A step beside a place without ground is NaN, and is let pass.
          Coverage.atLeast(
              40,
              "cells with ground",
              grid.rows() - 1,
              n -> Float.isFinite(heightAt(now, grid.firstI() + 0.5, grid.firstJ() + n + 0.5)));
          for (int j = grid.firstJ(); j < grid.lastJ(); j++) {
            for (int i = grid.firstI(); i < grid.lastI(); i++) {
              assertNoStep(now, i, j + 0.3, 1, 0);
              assertNoStep(now, i + 0.6, j, 0, 1);
              // Both diagonals, and the middle lines, where the nearest corner changes.
              assertNoStep(now, i + 0.3, j + 0.3, 1, -1);
              assertNoStep(now, i + 0.8, j + 0.2, 1, 1);
              assertNoStep(now, i + 0.5, j + 0.1, 1, 0);
              assertNoStep(now, i + 0.9, j + 0.5, 0, 1);
            }
          }
        });
  }

  /** Heights stay within ±500, so two points 2e-6 cells apart in u and v differ by 4 mm at most. */
  private static void assertNoStep(Snapshot now, double u, double v, int du, int dv) {
    float step =
        heightAt(now, u + 1e-6 * du, v + 1e-6 * dv) - heightAt(now, u - 1e-6 * du, v - 1e-6 * dv);
    if (Math.abs(step) > 0.005) {
      throw new AssertionError(
          "a step of " + step + " at index " + u + ", " + v + " of " + now.grid());
    }
  }

  private static float heightAt(Snapshot now, double u, double v) {
    Grid grid = now.grid();
    return now.height(grid.originX() + u * grid.stepX(), grid.originY() + v * grid.stepY());
  }

  @Property(seed = "3", tries = 15)
  void theHeightRangeIsThatOfTheSamples(@ForAll long seed) throws IOException {
    onRandomWorld(
        new Random(seed),
        (now, model) -> {
          double[] sorted =
              IntStream.range(0, model.heights.length)
                  .mapToDouble(n -> model.heights[n])
                  .filter(Double::isFinite)
                  .sorted()
                  .toArray();
          assertThat(now.heightRange())
              .isEqualTo(
                  sorted.length == 0
                      ? new HeightRange(Float.NaN, Float.NaN)
                      : new HeightRange((float) sorted[0], (float) sorted[sorted.length - 1]));
        });
  }
}
