package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.Rays.Target;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.query.Soup.Crossing;
import dev.talus.proptest.query.Soup.Vec;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Rays and sight lines against brute force. */
@Campaign
class RayTest {
  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  @Property(seed = "61", tries = 8, shrinking = ShrinkingMode.OFF)
  void raysFindTheFirstTriangleOfAnyTerrainAfterEveryEdit(@ForAll long seed) throws IOException {
    Random random = new Random(seed * 31 + 61);
    Reference model = new Reference(Landscapes.grid(random));
    Grid grid = model.grid;
    try (Scratch scratch = new Scratch();
        World world =
            World.create(scratch.path(), grid, edit -> Landscapes.roughen(random, edit, model))) {
      for (int round = 0; round < 2; round++) {
        try (Snapshot now = world.snapshot()) {
          assertMatches(now, over(grid, random, 60, 600), Target.BOTH, new Soup().with(model));
        }
        world.edit(edit -> Landscapes.change(random, edit, model));
      }
    }
  }

  /** Here the bounds are tight, so that a ray skips much and grazes often. */
  @Property(seed = "62", tries = 3, shrinking = ShrinkingMode.OFF)
  void raysFindTheFirstTriangleOfRollingHills(@ForAll long seed) throws IOException {
    Random random = new Random(seed * 31 + 62);
    Reference model = new Reference(Landscapes.grid(random));
    Grid grid = model.grid;
    double pace = random.nextDouble(0.02, 0.3);
    for (int n = 0; n < model.heights.length; n++) {
      int row = n / grid.columns();
      model.heights[n] =
          (float) (8 * Math.sin(n % grid.columns() * pace) * Math.cos(row * 0.07))
              + (random.nextInt(500) == 0 ? random.nextFloat(-9, 9) : 0);
    }
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path(),
                grid,
                edit ->
                    edit.setHeights(
                        grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), model.heights));
        Snapshot now = world.snapshot()) {
      assertMatches(now, over(grid, random, 300, 10), Target.TERRAIN, new Soup().with(model));
    }
  }

  static Volley over(Grid grid, Random random, int count, double relief) {
    return Volley.around(
        random,
        count,
        new Vec(grid.x(grid.firstI()), grid.y(grid.firstJ()), -relief),
        new Vec(grid.x(grid.lastI()), grid.y(grid.lastJ()), relief));
  }

  @Property(seed = "63", tries = 10, shrinking = ShrinkingMode.OFF)
  void raysFindTheFirstFaceOfAnyTown(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 0);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build);
        Snapshot now = world.snapshot()) {
      Volley volley = through(town, 300);
      assertMatches(now, volley, Target.TOWN, new Soup().with(now.placements()));
      assertMatches(now, volley, Target.TERRAIN, new Soup().with(terrainOf(now)));
      assertMatches(
          now, volley, Target.BOTH, new Soup().with(terrainOf(now)).with(now.placements()));
    }
  }

  static Volley through(RandomTown town, int count) {
    Vec centre = new Vec(town.grid.originX() + 45, town.grid.originY() + 45, 3);
    Vec half = new Vec(22, 22, 8);
    return Volley.around(town.random, count, centre.minus(half), centre.plus(half));
  }

  static Reference terrainOf(Snapshot now) {
    Grid grid = now.grid();
    Reference model = new Reference(grid);
    now.getHeights(0, 0, grid.columns(), grid.rows(), model.heights);
    now.getMaterials(0, 0, grid.columns() - 1, grid.rows() - 1, model.materials);
    now.getHoles(0, 0, grid.columns() - 1, grid.rows() - 1, model.holes);
    return model;
  }

  static void assertMatches(Snapshot now, Volley volley, Target target, Soup soup) {
    volley.cast(now, target);
    Coverage.atLeast(5, "hits on " + target, volley.count, k -> volley.distances[k] >= 0);
    Coverage.atLeast(2, "backs on " + target, volley.count, k -> volley.backFaces[k]);
    Coverage.atLeast(5, "clear lines on " + target, volley.count, k -> !volley.blocked[k]);
    for (int k = 0; k < volley.count; k++) {
      Vec from = Volley.at(volley.origins, k);
      Vec way = Volley.at(volley.ways, k);
      double range = volley.ranges[k];
      Supplier<String> ray =
          () -> "from " + from + " along " + way + " for " + range + " on " + now.grid();
      List<Crossing> crossings = soup.crossings(from, way.unit(), range);
      if (volley.distances[k] == 0) {
        assertStartsAgainstItsFace(volley, k, soup, ray);
      } else {
        assertFirst(volley, k, crossings, ray);
      }
      List<Crossing> inSight =
          crossings.stream()
              .filter(crossing -> crossing.distance() > 1e-3 && crossing.distance() < range - 1e-3)
              .toList();
      if (inSight.isEmpty() || inSight.stream().anyMatch(Crossing::sure)) {
        assertThat(volley.blocked[k]).as(ray).isEqualTo(!inSight.isEmpty());
      }
      if (target == Target.BOTH) {
        float alone = now.cast(from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), range);
        assertThat(Float.floatToRawIntBits(alone))
            .as(ray)
            .isEqualTo(Float.floatToRawIntBits(volley.distances[k]));
      }
    }
  }

  /** Within a millimetre of a face, a ray that goes into its front hits it at once. */
  private static void assertStartsAgainstItsFace(
      Volley volley, int k, Soup soup, Supplier<String> ray) {
    Vec from = Volley.at(volley.origins, k);
    assertThat(soup.faces)
        .as(ray)
        .anyMatch(
            face ->
                face.placement() == volley.placements[k]
                    && face.triangle() == volley.triangles[k]
                    && face.normal().dot(Volley.at(volley.ways, k)) < 0
                    && Math.abs(face.normal().dot(from.minus(face.a()))) <= 1.001e-3);
  }

  private static void assertFirst(
      Volley volley, int k, List<Crossing> crossings, Supplier<String> ray) {
    if (Float.isNaN(volley.distances[k])) {
      assertThat(crossings).as(ray).noneMatch(Crossing::sure);
      assertThat(volley.normals[2][k] + volley.points[0][k]).as(ray).isNaN();
      assertThat(volley.materials[k]).as(ray).isEqualTo(Snapshot.NO_MATERIAL);
      assertThat(volley.placements[k]).as(ray).isEqualTo(Placement.NONE);
      assertThat(volley.triangles[k]).as(ray).isEqualTo(Rays.Hits.NO_TRIANGLE);
      assertThat(volley.backFaces[k]).as(ray).isFalse();
      return;
    }
    double distance = Volley.at(volley.points, k).minus(Volley.at(volley.origins, k)).length();
    // An upright ray takes the float that the height query gives.
    double slack = 2e-4;
    assertThat(Math.abs(volley.distances[k] - distance)).as(ray).isLessThan(1e-7 * distance + 1e-7);
    assertThat(crossings)
        .as(() -> ray.get() + ", which hits at " + distance)
        .noneMatch(crossing -> crossing.sure() && crossing.distance() < distance - slack)
        .anyMatch(
            crossing ->
                Math.abs(crossing.distance() - distance) < slack
                    && crossing.face().placement() == volley.placements[k]
                    && crossing.face().triangle() == volley.triangles[k]
                    && (crossing.face().normal().dot(Volley.at(volley.ways, k)) > 0)
                        == volley.backFaces[k]
                    && crossing.face().material() == volley.materials[k]
                    && crossing.face().normal().minus(volley.normal(k)).length() < 1e-4);
  }
}
