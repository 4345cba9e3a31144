package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Box;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Meshes so large that they are cut into parts, and their stored indexes. */
@Campaign
class LargeMeshTest {
  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  /**
   * One closed solid of 36,000 triangles or so. It is taller than wide, so its top and its
   * underside fall into different parts, and it holds a floor that must not count as a rest.
   */
  private static Mesh tower(double height) {
    int n = 95;
    double cell = 0.25;
    Buildings solid =
        new Buildings().sheet(n, cell, (i, j) -> height + Math.sin(i * 0.3) * Math.sin(j * 0.2));
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < n; i++) {
        solid.floor((i + 1) * cell, j * cell, i * cell, (j + 1) * cell, -4);
      }
    }
    // An upright face makes the top and the underside one shell.
    solid.triangle(Buildings.p(0, 0, -4), Buildings.p(cell, 0, height), Buildings.p(0, 0, height));
    return solid.floor(3, 3, 15, 15, 5).mesh();
  }

  private static Placement inTown(RandomTown town, Mesh mesh) {
    return Placement.of(mesh).at(town.grid.originX() + 35, town.grid.originY() + 35, 0);
  }

  @Property(seed = "75", tries = 2, shrinking = ShrinkingMode.OFF)
  void probesAndRaysMatchTheReferencesAcrossParts(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 40);
    Placement upright = inTown(town, tower(40)).withTurn(town.random.nextDouble(-20, 20));
    Placement skewed =
        upright.withRotation(0.05, town.random.nextDouble(0.1), 0.1, 1).withScale(1, -1.2, 0.3);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::shapeTerrain)) {
      for (Placement placement : List.of(upright, skewed)) {
        world.edit(edit -> edit.put(1, placement));
        try (Snapshot now = world.snapshot()) {
          TownReference reference = new TownReference(now.placements(), now::height);
          for (Probe.Mode mode : Probe.Mode.values()) {
            Probe probe = town.probe.withMode(mode).withHeightMaximum(99);
            ProbeTest.assertMatches(now, town, probe, reference);
          }
          Soup soup = new Soup().with(now.placements());
          RayTest.assertMatches(now, RayTest.through(town, 100), Rays.Target.TOWN, soup);
        }
      }
    }
  }

  @Example
  void aMoverAndALostOrDamagedIndexAnswerAsTheStoredIndexDoes() throws IOException {
    RandomTown town = new RandomTown(1, 100);
    TownQueries queries = new TownQueries(town);
    Placement tower = inTown(town, tower(8));
    Movers movers = Movers.create();
    long mover = movers.add(tower);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::shapeTerrain)) {
      List<List<Object>> expected;
      try (Snapshot now = world.snapshot(movers)) {
        expected = queries.all(now, id -> id == mover ? 1 : id);
      }
      assertThat(expected.stream().filter(answer -> answer.getFirst().equals(1L)))
          .hasSizeGreaterThan(50);
      world.edit(edit -> edit.place(tower));
      TownQueries.assertSame(answersOfANewReader(scratch, queries), expected);

      Path index = only(scratch, ".index");
      byte[] whole = Files.readAllBytes(index);
      byte[] damaged = whole.clone();
      for (int at = whole.length / 2; at < whole.length; at += 10_000) {
        damaged[at] ^= 1;
      }
      for (byte[] bytes : List.of(damaged, Arrays.copyOf(whole, whole.length / 2), new byte[0])) {
        Files.write(index, bytes);
        TownQueries.assertSame(answersOfANewReader(scratch, queries), expected);
        assertThatThrownBy(world::verify).hasMessageContaining(index.toString());
      }
      world.compact();
      assertThat(Files.readAllBytes(index)).isEqualTo(whole);
      Files.delete(index);
      TownQueries.assertSame(answersOfANewReader(scratch, queries), expected);
    }
  }

  private static List<List<Object>> answersOfANewReader(Scratch scratch, TownQueries queries) {
    try (World world = World.openReadOnly(scratch.path());
        Snapshot now = world.snapshot()) {
      return queries.all(now, id -> id);
    }
  }

  /** A query that read a file which is gone would fail, so taking files away shows what is read. */
  @Example
  void aQueryReadsOnlyWhatItReachesAndNothingOncePrepared() throws IOException {
    Placement tower = Placement.of(tower(8));
    try (Scratch scratch = new Scratch()) {
      World.create(scratch.path(), Grid.of(513, 513), edit -> edit.place(tower)).close();
      try (World prepared = World.openReadOnly(scratch.path());
          World near = World.openReadOnly(scratch.path());
          World far = World.openReadOnly(scratch.path());
          Snapshot first = prepared.snapshot();
          Snapshot beside = near.snapshot();
          Snapshot now = far.snapshot()) {
        first.prepare();
        Files.delete(only(scratch, ".triangles"));
        assertMeetsTheTower(beside);
        Files.delete(only(scratch, ".index"));
        try (Snapshot later = prepared.snapshot()) {
          assertMeetsTheTower(later);
        }

        for (Probe.Mode mode : Probe.Mode.values()) {
          assertThat(now.ground(Probe.near().withMode(mode).withWidth(1), 374, 10, 0)).isZero();
        }
        assertThat(now.cast(374, 10, 5, 0, 1, -1, 100)).isFinite();
        assertThat(Stroll.at(374, 10, 0).by(now, Walker.standard(), 1, 0).x()).isGreaterThan(374.9);
        assertThat(now.placementsIn(Box.of(370, 0, 380, 20))).isEmpty();
        assertThat(now.placementBounds()).containsExactly(Map.entry(1L, tower.bounds()));
        assertThatThrownBy(() -> assertMeetsTheTower(now)).isInstanceOf(WorldException.class);
      }
    }
  }

  private static void assertMeetsTheTower(Snapshot now) {
    assertThat(now.ground(Probe.collisionUp(), 20, 20)).isBetween(7f, 9f);
    assertThat(now.cast(20, 20, 10, 0.1, 0, -1, 99)).isBetween(0.9f, 3.1f);
  }

  private static Path only(Scratch scratch, String ending) throws IOException {
    try (Stream<Path> files = Files.list(scratch.path())) {
      List<Path> found = files.filter(file -> file.toString().endsWith(ending)).toList();
      assertThat(found).hasSize(1);
      return found.getFirst();
    }
  }
}
