package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Contacts;
import dev.talus.Footing;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Every batch gives the same bits on a view of any layout as on parallel arrays. */
@Campaign
class ViewTest {
  private static final int[] TOWNS = {0, 1, 2};

  private static final List<World> WORLDS = new ArrayList<>();
  private static Scratch scratch;

  private Random random;
  private Snapshot now;
  private Probe probe;
  private boolean wide;
  private int size;
  private int offset;
  private int count;
  private double[][] at;

  @BeforeContainer
  static void createTowns() throws IOException {
    VectorCode.require();
    scratch = new Scratch();
    for (int seed : TOWNS) {
      RandomTown town = new RandomTown(seed, 0);
      WORLDS.add(World.create(scratch.path().resolve("t" + seed), town.grid, town::build));
    }
  }

  @AfterContainer
  static void deleteTowns() throws IOException {
    WORLDS.forEach(World::close);
    WORLDS.clear();
    scratch.close();
  }

  /** Chooses a town, up to so many positions in it, and a range of them. */
  private void inATown(long seed, int most, Runnable check) {
    random = new Random(seed);
    int number = random.nextInt(TOWNS.length);
    size = random.nextInt(1, random.nextInt(4) == 0 ? 12 : most);
    offset = random.nextBoolean() ? 0 : random.nextInt(size);
    count = size - offset - (random.nextBoolean() ? 0 : random.nextInt(size - offset));
    wide = random.nextInt(3) == 0;
    RandomTown town = new RandomTown(TOWNS[number], size);
    probe = town.probe;
    town.xs[random.nextInt(size)] = Double.NaN;
    at = new double[][] {held(town.xs), held(town.ys), EngineMemory.widened(town.zs)};
    try (Snapshot snapshot = WORLDS.get(number).snapshot()) {
      now = snapshot;
      check.run();
    }
  }

  private double[] held(double[] values) {
    return wide ? values : EngineMemory.rounded(values);
  }

  private double[][] someVectors(int parts, double reach) {
    double[][] values = new double[parts][];
    Arrays.setAll(values, _ -> held(random.doubles(size, -reach, reach).toArray()));
    return values;
  }

  private Vectors view(double[][] values) {
    return new EngineMemory(random, wide, values).view;
  }

  private float[] assertSame(String what, Consumer<float[]> arrays, Consumer<float[]> view) {
    float[][] out = new float[2][size];
    arrays.accept(out[0]);
    view.accept(out[1]);
    assertThat(out[1]).as(what).isEqualTo(out[0]);
    return out[0];
  }

  private void countFound(String what, float[] answers) {
    Coverage.atLeast(15, what, count, k -> !Float.isNaN(answers[offset + k]));
  }

  @Property(seed = "171", tries = 80, shrinking = ShrinkingMode.OFF)
  void theSurface(@ForAll long seed) {
    inATown(seed, 1400, this::checkSurface);
  }

  private void checkSurface() {
    Vectors positions = view(at);
    assertThat(positions.size()).isEqualTo(size);
    countFound(
        "heights",
        assertSame(
            "heights",
            out -> now.heights(at[0], at[1], out, offset, count),
            out -> now.heights(positions, out, offset, count)));
    assertSame(
        "landing",
        out -> now.land(at[0], at[1], 0.7, out, offset, count),
        out -> now.land(positions, 0.7, out, offset, count));
    int[][] materials = new int[2][size];
    now.materials(at[0], at[1], materials[0], offset, count);
    now.materials(positions, materials[1], offset, count);
    assertThat(materials[1]).isEqualTo(materials[0]);
    float[][] n = new float[3][size];
    EngineMemory normals = EngineMemory.blank(random, size);
    now.normals(at[0], at[1], n[0], n[1], n[2], offset, count);
    now.normals(positions, normals.view, offset, count);
    normals.assertHolds("normals", n);
  }

  @Property(seed = "172", tries = 30, shrinking = ShrinkingMode.OFF)
  void probes(@ForAll long seed) {
    inATown(seed, 4000, this::checkProbes);
  }

  private void checkProbes() {
    List<Probe.Mode> modes = List.of(Probe.Mode.values());
    Probe.Mode mode = modes.get(random.nextInt(modes.size()));
    Probe asked = probe.withMode(mode).withWidth(0);
    Vectors positions = view(at);
    float[] zs = new float[size];
    IntStream.range(0, size).forEach(k -> zs[k] = (float) at[2][k]);
    float[][] n = new float[3][size];
    long[][] ids = new long[2][size];
    EngineMemory normals = EngineMemory.blank(random, size);
    float[] levels =
        assertSame(
            "footing",
            out -> {
              Footing footing = Footing.of(out).withNormals(n[0], n[1], n[2]);
              now.ground(asked, at[0], at[1], zs, footing.withPlacements(ids[0]), offset, count);
            },
            out -> {
              Footing footing = Footing.of(out).withNormals(normals.view);
              now.ground(asked, positions, footing.withPlacements(ids[1]), offset, count);
            });
    countFound("ground", levels);
    normals.assertHolds("normals", n);
    assertThat(ids[1]).isEqualTo(ids[0]);
    assertSame(
        "ground",
        out -> now.ground(asked, at[0], at[1], zs, out),
        out -> now.ground(asked, positions, out));
    if (mode != Probe.Mode.NEAR) {
      assertSame(
          "altitudes",
          out -> now.altitudes(asked, at[0], at[1], zs, out, offset, count),
          out -> now.altitudes(asked, positions, out, offset, count));
    }
  }

  private interface HitQuery {
    void run(Rays rays, Shape shape, Rays.Hits hits);
  }

  @Property(seed = "173", tries = 30, shrinking = ShrinkingMode.OFF)
  void raysAndShapes(@ForAll long seed) {
    inATown(seed, 100, this::checkRaysAndShapes);
  }

  private void checkRaysAndShapes() {
    double[][] d = someVectors(3, 9);
    double[][] q = someVectors(4, 1);
    Rays parallel = Rays.of(at[0], at[1], at[2], d[0], d[1], d[2]).withRange(12);
    Rays viewed = Rays.of(view(at), view(d)).withRange(12);
    Shape box = Shape.box(0.5, 1, 3);
    Shape turned = box.withRotations(Vectors.of(q[0], q[1], q[2], q[3]));
    Shape turnedInView = box.withRotations(view(q));
    List<HitQuery> queries =
        List.of(
            (rays, _, hits) -> now.cast(rays, hits, offset, count),
            (rays, shape, hits) -> now.sweep(shape, rays, hits, offset, count),
            (rays, _, hits) -> now.nearest(rays, hits, offset, count));
    for (HitQuery query : queries) {
      double[][] p = new double[3][size];
      float[][] n = new float[3][size];
      float[][] c = new float[3][size];
      EngineMemory points = EngineMemory.blank(random, size);
      EngineMemory normals = EngineMemory.blank(random, size);
      EngineMemory contactNormals = EngineMemory.blank(random, size);
      float[] distances =
          assertSame(
              "distances",
              out ->
                  query.run(
                      parallel,
                      turned,
                      Rays.Hits.of(out)
                          .withPoints(p[0], p[1], p[2])
                          .withNormals(n[0], n[1], n[2])
                          .withContactNormals(Vectors.of(c[0], c[1], c[2]))),
              out ->
                  query.run(
                      viewed,
                      turnedInView,
                      Rays.Hits.of(out)
                          .withPoints(points.view)
                          .withNormals(normals.view)
                          .withContactNormals(contactNormals.view)));
      countFound("hits of query " + queries.indexOf(query), distances);
      points.assertHolds("points", p);
      normals.assertHolds("normals", n);
      contactNormals.assertHolds("contact normals", c);
    }
    checkSight();
    checkContacts(turned, turnedInView);
  }

  private void checkSight() {
    double[][] to = {at[0].clone(), held(Arrays.stream(at[1]).map(y -> y + 7).toArray()), at[2]};
    boolean[][] hidden = new boolean[2][size];
    now.blocked(Rays.between(at[0], at[1], at[2], to[0], to[1], to[2]), hidden[0]);
    now.blocked(Rays.between(view(at), view(to)), hidden[1]);
    assertThat(hidden[1]).isEqualTo(hidden[0]);
    Coverage.atLeast(5, "blocked lines", size, k -> hidden[0][k]);
  }

  private void checkContacts(Shape shape, Shape shapeInView) {
    int[][] counts = new int[2][size];
    float[][] depths = new float[2][2 * size];
    double[][] p = new double[3][2 * size];
    EngineMemory points = EngineMemory.blank(random, 2 * size);
    Contacts parallel =
        Contacts.of(2, counts[0], depths[0]).withPoints(Vectors.of(p[0], p[1], p[2]));
    Contacts viewed = Contacts.of(2, counts[1], depths[1]).withPoints(points.view);
    now.contacts(shape, at[0], at[1], at[2], parallel, offset, count);
    now.contacts(shapeInView, view(at), viewed, offset, count);
    assertThat(counts[1]).isEqualTo(counts[0]);
    assertThat(depths[1]).isEqualTo(depths[0]);
    points.assertHolds("contacts", p);
    Coverage.atLeast(5, "shapes that touch", count, k -> counts[0][offset + k] > 0);
  }

  @Property(seed = "174", tries = 30, shrinking = ShrinkingMode.OFF)
  void bodiesTakeTheSamePathInFloatsAsInDoubles(@ForAll long seed) {
    inATown(seed, 50, this::checkBodies);
  }

  private void checkBodies() {
    double[] startXs = at[0].clone();
    float[][] n = new float[3][size];
    EngineMemory feet = new EngineMemory(random, wide, at);
    EngineMemory normals = EngineMemory.blank(random, size);
    Walker.Bodies parallel =
        Walker.Bodies.of(at[0], at[1], at[2]).withNormals(Vectors.of(n[0], n[1], n[2]));
    Walker.Bodies viewed = Walker.Bodies.of(feet.view).withNormals(normals.view);
    for (int tick = 0; tick < 4; tick++) {
      double[][] d = someVectors(3, 1);
      if (random.nextBoolean()) {
        now.walk(Walker.standard(), parallel, d[0], d[1], offset, count);
        now.walk(Walker.standard(), viewed, view(d), offset, count);
      } else {
        now.move(Walker.standard(), parallel, d[0], d[1], d[2], offset, count);
        now.move(Walker.standard(), viewed, view(d), offset, count);
      }
      feet.assertHolds("feet", at);
      normals.assertHolds("normals", n);
    }
    Coverage.atLeast(30, "bodies that moved", size, k -> Math.abs(at[0][k] - startXs[k]) > 0);
  }

  @Property(seed = "175", tries = 30, shrinking = ShrinkingMode.OFF)
  void movers(@ForAll long seed) {
    random = new Random(seed);
    size = random.nextInt(1, 20);
    wide = random.nextBoolean();
    double[][] p = someVectors(3, 500);
    double[][] q = someVectors(4, 1);
    Placement crate = Placement.of(Mesh.box(1, 2, 3));
    Movers movers = Movers.create();
    long[] ids = LongStream.range(0, size).map(_ -> movers.add(crate)).toArray();
    movers.move(ids, view(p), view(q));
    for (int k = 0; k < size; k++) {
      assertThat(movers.placement(ids[k]))
          .isEqualTo(
              crate.at(p[0][k], p[1][k], p[2][k]).withRotation(q[0][k], q[1][k], q[2][k], q[3][k]));
    }
  }
}
