package dev.talus.recast;

import static dev.talus.recast.Route.Outcome.GOAL_OFF_MESH;
import static dev.talus.recast.Route.Outcome.START_OFF_MESH;
import static dev.talus.recast.Route.Outcome.UNREACHABLE;
import static dev.talus.recast.Yard.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Box;
import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.NavMeshQuery;

/** How a mesh follows a world, and its limits. */
class NavigationTest {
  private static final Walker PERSON = Walker.standard();

  @TempDir Path folder;

  private static int update(Navigation navigation, World world) {
    try (Snapshot now = world.snapshot()) {
      return navigation.update(now);
    }
  }

  @Test
  void aWallChangesTheRouteAsItComesMovesAndGoes() {
    try (Yard yard = new Yard(folder, PERSON)) {
      assertThat(yard.edit(_ -> {})).isEqualTo(4);
      assertThat(yard.across().points()).hasSize(2);
      yard.edit(edit -> edit.put(1, block(-3, 0, 0.2, 8, 0, 3)));
      assertThat(yard.across().length()).isBetween(13.0, 14.5);
      yard.edit(edit -> edit.move(1, block(3, 4, 0.2, 4, 0, 3)));
      assertThat(yard.across().points()).hasSize(2);
      assertThat(yard.route(1, 4, 0, 5, 4, 0).length()).isBetween(5.5, 7.0);
      assertThat(yard.edit(edit -> edit.remove(1))).isEqualTo(1);
      assertThat(yard.route(1, 4, 0, 5, 4, 0).points()).hasSize(2);
    }
  }

  @Test
  void aTrenchChangesTheRouteAndAHoleThenCutsIt() {
    try (Yard yard = new Yard(folder, PERSON)) {
      yard.edit(_ -> {});
      yard.edit(edit -> edit.fillHeights(7, 0, 1, 11, -3));
      assertThat(yard.across().length()).isBetween(12.0, 14.5);
      yard.edit(edit -> edit.fillHoles(7, 10, 1, 4, true));
      assertThat(yard.across().outcome()).isEqualTo(UNREACHABLE);
    }
  }

  @Test
  void groundWithoutDataIsNoWay() {
    Grid grid = Yard.GRID.withDefaultHeight(Float.NaN);
    try (World world = World.create(folder, grid, edit -> edit.fillHeights(0, 0, 7, 15, 0))) {
      Navigation navigation = Navigation.of(PERSON, Yard.REGION);
      update(navigation, world);
      assertThat(navigation.route(-5, 0, 0, 5, 0, 0).outcome()).isEqualTo(GOAL_OFF_MESH);
      world.publish(edit -> edit.fillHeights(8, 0, 7, 15, 0));
      update(navigation, world);
      assertThat(navigation.route(-5, 0, 0, 5, 0, 0).outcome()).isEqualTo(UNREACHABLE);
    }
  }

  @Test
  void theCellPastAClampedGridsLastSamplesIsGroundAndFollowsEdits() {
    Grid grid = Grid.of(3, 3).withStep(30, -30).withClamp(true);
    try (World world = World.create(folder, grid)) {
      Navigation navigation = Navigation.of(PERSON, Box.of(78, -92, 92, -78));
      update(navigation, world);
      assertThat(navigation.route(79, -79, 0, 89.5, -89.5, 0).found()).isTrue();
      assertThat(navigation.route(79, -79, 0, 91, -80, 0).outcome()).isEqualTo(GOAL_OFF_MESH);
      world.publish(edit -> edit.fillHeights(2, 2, 1, 1, 5));
      update(navigation, world);
      try (Snapshot now = world.snapshot()) {
        Follower.assertFollows(now, PERSON, navigation.route(79, -79, 5, 89.5, -89.5, 5));
      }
      world.publish(edit -> edit.fillHoles(1, 1, 1, 1, true));
      update(navigation, world);
      assertThat(navigation.route(79, -79, 5, 80, -80, 5).outcome()).isEqualTo(START_OFF_MESH);
    }
  }

  @Test
  void onlyWhatAWalkerWouldNoticeBuildsTiles() {
    Placement crate = block(4, 4, 1, 1, 0, 1);
    try (Yard yard = new Yard(folder, PERSON.withLayers(1))) {
      yard.edit(edit -> edit.put(1, crate));
      assertThat(update(yard.navigation, yard.world)).isZero();
      assertThat(yard.edit(edit -> edit.fillMaterials(0, 0, 14, 14, 3))).isZero();
      assertThat(yard.edit(edit -> edit.move(1, crate.withName("crate")))).isZero();
      assertThat(yard.edit(edit -> edit.place(crate.at(0, 0, 0).withLayers(2)))).isZero();
      assertThat(yard.edit(edit -> edit.place(crate.at(50, 0, 0)))).isZero();
      assertThat(yard.edit(edit -> edit.fillHeights(3, 3, 1, 1, 0.5f))).isEqualTo(1);

      Movers movers = Movers.create();
      movers.add(block(0, 0, 0.2, 20, 0, 3));
      Navigation fresh = Navigation.of(PERSON, Yard.REGION);
      try (Snapshot now = yard.world.snapshot(movers)) {
        fresh.update(now);
      }
      assertThat(fresh.route(-5, 0, 0, 5, 0, 0).found()).isTrue();
    }
  }

  @Test
  void anEarlierRevisionOrAnotherWorldStartsAfresh() {
    try (Yard yard = new Yard(folder.resolve("a"), PERSON);
        Yard other = new Yard(folder.resolve("b"), PERSON);
        Snapshot empty = yard.world.snapshot()) {
      yard.build(List.of(block(0, 0, 0.2, 20, 0, 3)));
      yard.navigation.update(empty);
      assertThat(yard.navigation.route(-5, 0, 0, 5, 0, 0).found()).isTrue();
      yard.edit(edit -> edit.fillHoles(0, 0, 4, 14, true));
      assertThat(yard.across().outcome()).isEqualTo(START_OFF_MESH);
      update(yard.navigation, other.world);
      assertThat(yard.navigation.route(-5, 0, 0, 5, 0, 0).found()).isTrue();
    }
  }

  @Test
  void openHillsInMapCoordinatesHaveStraightRoutesAndTheGroundsAltitudes() {
    double west = 431_000.3;
    double south = 5_412_000.7;
    Grid grid = Grid.of(129, 129).withOrigin(west, south + 128).withStep(1, -1);
    Box region = Box.of(west + 20, south + 20, west + 100, south + 100);
    Brush hills = Brush.noise(4, 40, 1);
    try (World world =
            World.create(
                folder, grid, edit -> edit.brushBox(hills, west, south, west + 128, south + 128));
        Snapshot now = world.snapshot()) {
      Navigation navigation = Navigation.of(PERSON, region);
      navigation.update(now);
      SplittableRandom random = new SplittableRandom(1);
      for (int n = 0; n < 50; n++) {
        double[] xs = random.doubles(2, region.minX(), region.maxX()).toArray();
        double[] ys = random.doubles(2, region.minY(), region.maxY()).toArray();
        double z = now.height(xs[1], ys[1]);
        Route route = navigation.route(xs[0], ys[0], now.height(xs[0], ys[0]), xs[1], ys[1], z);
        Follower.assertFollows(now, PERSON, route);
        assertThat(route.length())
            .isCloseTo(Math.hypot(xs[1] - xs[0], ys[1] - ys[0]), within(0.01));
        assertThat(route.points().getLast().y()).isCloseTo(ys[1], within(1e-3));
        assertThat(route.points().getLast().z()).isCloseTo(z, within(0.2));
      }
      float[] middle =
          navigation.toDetour(west + 61, south + 62, now.height(west + 61, south + 62));
      assertThat(middle).startsWith(1).endsWith(-2);
      NavMeshQuery query = new NavMeshQuery(navigation.navMesh());
      float[] nearest =
          query
              .findNearestPoly(middle, new float[] {1, 1, 1}, new DefaultQueryFilter())
              .result
              .getNearestPos();
      assertThat(navigation.toTalus(nearest).x()).isCloseTo(west + 61, within(1e-3));
    }
  }

  @Test
  void aRegionMovesThroughALargeWorld() {
    try (World world = World.create(folder, Grid.of(8193, 8193).withDefaultHeight(0), _ -> {})) {
      world.publish(edit -> edit.place(block(8000, 8000, 0.2, 6, 0, 3)));
      Navigation navigation = Navigation.of(PERSON, Box.of(80, 80, 120, 120));
      assertThat(update(navigation, world)).isEqualTo(36);
      navigation.moveTo(100.1, 100);
      assertThat(update(navigation, world)).isZero();
      navigation.moveTo(107.2, 100);
      assertThat(update(navigation, world)).isEqualTo(6);
      navigation.moveTo(8000, 8000);
      update(navigation, world);
      assertThat(navigation.navMesh().getTileCount()).isBetween(36, 49);
      assertThat(navigation.route(100, 100, 0, 101, 100, 0).outcome()).isEqualTo(START_OFF_MESH);
      Route route = navigation.route(7985, 8000, 0, 8015, 8000, 0);
      assertThat(route.length()).isBetween(30.5, 32.0);
      try (Snapshot now = world.snapshot()) {
        Follower.assertFollows(now, PERSON, route);
      }
      assertThatIllegalArgumentException().isThrownBy(() -> navigation.moveTo(8100, 100));
      assertThatIllegalArgumentException().isThrownBy(() -> navigation.moveTo(Double.NaN, 100));
    }
  }

  @Test
  @Tag("campaign")
  @Tag("campaign-only")
  void aPartialPathBetweenTwoLargeIslandsIsNoRoute() {
    try (World world =
        World.create(
            folder,
            Grid.of(129, 129).withDefaultHeight(0),
            edit -> edit.fillHoles(10, 0, 1, 128, true))) {
      Navigation navigation = Navigation.of(PERSON, Box.of(5, 20, 90, 100));
      update(navigation, world);
      assertThat(navigation.route(7, 50, 0, 50, 50, 0))
          .isEqualTo(new Route(UNREACHABLE, List.of()));
    }
  }

  @Test
  void aTowerThatIsTooHighForRecastIsNamedAndTheRestIsBuilt() {
    try (Yard yard = new Yard(folder, PERSON)) {
      List<Placement> tower =
          IntStream.range(1, 70).mapToObj(n -> block(4, 4, 2, 2, 3 * n - 0.2, 3 * n)).toList();
      assertThatIllegalStateException()
          .isThrownBy(() -> yard.build(tower))
          .withMessageContaining("(0, 7) has 70 floors");
      update(yard.navigation, yard.world);
      assertThat(yard.route(-5, -5, 0, 5, -5, 0).found()).isTrue();

      Navigation low = Navigation.of(PERSON, Box.of(-7, -7, -1, 7, 7, 10));
      update(low, yard.world);
      assertThat(low.route(4, 4, 9, 4, 4, 12).outcome()).isEqualTo(GOAL_OFF_MESH);
    }
  }

  @Test
  @Tag("campaign")
  @Tag("campaign-only")
  void aWallGoesEvenIfTheWorldHasForgottenItsRemoval() {
    try (Yard yard = new Yard(folder, PERSON)) {
      Placement wall = block(-3, 0, 0.2, 8, 0, 3);
      yard.edit(edit -> edit.put(1, wall));
      yard.world.publish(edit -> edit.remove(1));
      yard.edit(edit -> IntStream.range(0, 65_536).forEach(_ -> edit.remove(edit.place(wall))));
      assertThat(yard.across().points()).hasSize(2);
    }
  }

  @Test
  void badArgumentsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Navigation.of(PERSON, Box.of(0, 0, 8192, 8192)))
        .withMessageContaining("262144");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Navigation.of(PERSON, Box.of(0, 0, 17_000, 1)))
        .withMessageContaining("8000 m");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Navigation.of(PERSON, Box.of(0, 0, Double.POSITIVE_INFINITY, 1)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Navigation.of(PERSON, Yard.REGION, Double.NaN));
    Navigation navigation = Navigation.of(PERSON, Yard.REGION);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> navigation.route(0, 0, Double.NaN, 1, 1, 0));
    assertThatIllegalStateException().isThrownBy(() -> navigation.route(0, 0, 0, 1, 1, 0));
  }
}
