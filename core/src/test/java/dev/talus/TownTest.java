package dev.talus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Placements and movers with known answers, and what they refuse. */
class TownTest {
  private static final double NAN = Double.NaN;
  private static final Placement CRATE = Placement.of(Mesh.box(2, 4, 6)).at(10, 10, 3);

  private final Movers movers = Movers.create();
  private World world;

  @BeforeEach
  void create(@TempDir Path directory) {
    world = World.create(directory, Grid.of(65, 65));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aPlacementIsScaledThenRotatedThenMoved() {
    // A third of a turn about the diagonal takes x to y, y to z and z to x.
    Placement placement = CRATE.withScale(2, -3, 4).withRotation(1, 1, 1, 1);
    assertThat(placement.rotation()).containsExactly(0.5, 0.5, 0.5, 0.5);
    assertThat(placement.matrix())
        .containsExactly(
            new double[] {0, 2, 0, 0, 0, 0, -3, 0, 4, 0, 0, 0, 10, 10, 3, 1}, within(0.0));
    assertThat(placement.bounds()).isEqualTo(new Box(-2, 8, -3, 22, 12, 9));
    assertThat(placement.withTurn(90).hasRotation()).isFalse();
  }

  @Test
  void badPosesAndBoxesAreRefused() {
    refused("no rotation", () -> CRATE.withRotation(0, 0, 0, 0));
    refused("no rotation", () -> CRATE.withRotation(0, NAN, 0, 1));
    refused("no rotation", () -> CRATE.withRotation(Double.POSITIVE_INFINITY, 0, 0, 1));
    refused("scale", () -> CRATE.withScale(1, 0, 1));
    refused("scale", () -> CRATE.withScale(1, 1, NAN));
    refused("scale", () -> CRATE.withScale(-1));
    refused("cannot be placed", () -> CRATE.at(0, NAN, 0));
    refused("cannot measure", () -> Mesh.box(1, 0, 1));
    refused("no box", () -> Box.of(0, 0, NAN, 1));
    refused("no box", () -> new Box(1, 0, 0, 0, 1, 1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRefusedMoveMovesNothing(boolean afterASnapshot) {
    long a = movers.add(CRATE);
    long b = movers.add(CRATE);
    long gone = movers.add(CRATE);
    if (afterASnapshot) {
      world.snapshot(movers).close();
    }
    movers.remove(gone);
    long[] both = {a, b};
    double[] good = {1, 1};
    double[] zero = {1, 0};
    refused("no mover", () -> movers.remove(gone));
    refused("no mover", () -> movers.placement(1));
    refused("no mover", () -> movers.move(gone, 1, 1, 1));
    refused("no mover", () -> movers.move(new long[] {a, gone}, Vectors.of(good, good, good)));
    refused("cannot be placed", () -> movers.move(a, NAN, 1, 1, 1, 0, 0, 1));
    refused(
        "cannot be placed", () -> movers.move(both, Vectors.of(good, good, new double[] {1, NAN})));
    refused("no rotation", () -> movers.move(a, 1, 1, 1, 0, 0, 0, 0));
    refused(
        "no rotation",
        () -> movers.move(both, Vectors.of(good, good, good), Vectors.of(zero, zero, zero, zero)));
    refused("for only 1", () -> movers.move(both, Vectors.of(good, good, new double[1])));
    refused("across", () -> movers.add(CRATE.withScale(10_000)));
    try (Snapshot now = world.snapshot(movers)) {
      assertThat(now.placements()).isEqualTo(Map.of(a, CRATE, b, CRATE));
    }
  }

  @Test
  void aRefusedCallLeavesTheEditAsItWas() {
    long mover = movers.add(CRATE);
    world.edit(
        edit -> {
          long id = edit.place(CRATE);
          refused("no placement 7", () -> edit.move(7, CRATE));
          refused("no placement", () -> edit.remove(mover));
          refused("cannot have the id", () -> edit.put(mover, CRATE));
          refused("cannot have the id", () -> edit.put(Placement.NONE, CRATE));
          refused("across", () -> edit.put(99, CRATE.withScale(1, 10_000, 1)));
          refused("across", () -> edit.move(id, CRATE.withScale(10_000)));
          assertThat(edit.place(CRATE)).isEqualTo(2);
        });
    try (Snapshot now = world.snapshot()) {
      assertThat(now.placements()).isEqualTo(Map.of(1L, CRATE, 2L, CRATE));
    }
  }

  @Test
  void moversAreInNoRevisionAndNoBackup(@TempDir Path copy) {
    long stored = world.edit(edit -> edit.place(CRATE.at(30, 30, 3)));
    long mover = movers.add(CRATE);
    assertThat(List.of(Movers.isMover(mover), Movers.isMover(1))).containsExactly(true, false);
    try (Snapshot now = world.snapshot(movers)) {
      assertThat(now.revision()).isEqualTo(stored);
      assertThat(now.placementsIn(Box.of(0, 0, 20, 20))).containsOnlyKeys(mover);
      assertThat(now.changedSince(new Cursor(world.identity(), 0)).placed()).containsExactly(1);
      now.backup(copy);
    }
    try (World restored = World.openReadOnly(copy);
        Snapshot now = restored.snapshot()) {
      assertThat(now.placements()).containsOnlyKeys(1L);
    }
  }

  @Test
  void moversInListsOnlyTheMoversThatReachIntoABox() {
    Placement cube = Placement.of(Mesh.box(2, 2, 2));
    world.edit(edit -> edit.place(cube.at(5, 5, 1)));
    long inside = movers.add(cube.at(5, 5, 1));
    movers.add(cube.at(50, 5, 1));
    long reaching = movers.add(cube.at(10.5, 5, 1));
    Box box = Box.of(0, 0, 10, 10);
    try (Snapshot now = world.snapshot(movers);
        Snapshot stored = world.snapshot()) {
      assertThat(now.moversIn(box)).containsExactly(inside, reaching);
      assertThat(stored.moversIn(box)).isEmpty();
    }
  }

  @Test
  void placementBoundsFollowMovesAndRemovals() {
    Placement cube = Placement.of(Mesh.box(2, 2, 2));
    world.edit(edit -> List.of(10, 20, 30).forEach(x -> edit.place(cube.at(x, 5, 1))));
    world.edit(
        edit -> {
          edit.move(1, cube.at(10, 50, 1).withScale(3, 1, 1).withTurn(90));
          edit.remove(2);
        });
    long mover = movers.add(cube);
    try (Snapshot now = world.snapshot(movers)) {
      assertThat(now.placementBounds())
          .containsOnlyKeys(1L, 3L, mover)
          .allSatisfy(
              (id, box) -> assertThat(box).isEqualTo(now.placement(id).orElseThrow().bounds()));
    }
  }

  @Test
  void emptyMeshesTownsAndBoxesHoldNothing() {
    Placement nothing = Placement.of(Mesh.of(new double[0], new int[0])).at(5, 5, 0);
    world.edit(edit -> edit.place(nothing));
    world.edit(edit -> edit.remove(edit.place(CRATE)));
    long mover = movers.add(nothing.withRotation(1, 2, 3, 4));
    for (int round = 0; round < 2; round++) {
      try (Snapshot now = world.snapshot(movers)) {
        now.prepare();
        assertThat(now.ground(Probe.collisionUp().withWidth(1), 5, 5)).isZero();
        assertThat(now.cast(5, 5, 9, 0, 0, -1, 99)).isEqualTo(9);
        assertThat(now.triangles(Box.of(-9, -9, -1, -1)).triangleCount()).isZero();
        assertThat(now.triangles(Box.of(0, 0, 1, 9, 9, 9)).triangleCount()).isZero();
        double far = Double.POSITIVE_INFINITY;
        assertThat(now.triangles(Box.of(-far, -far, far, far)).triangleCount()).isEqualTo(8192);
      }
      if (round == 0) {
        movers.remove(mover);
        world.edit(edit -> edit.remove(1));
      }
    }
  }

  private static void refused(String message, Runnable call) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }
}
