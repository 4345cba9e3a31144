package dev.talus.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.abort;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.system.NativeLibraryLoader;
import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MinieTest {
  @TempDir Path folder;

  private final PhysicsSpace space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
  private final List<String> events = new ArrayList<>();

  private final MinieBodies bodies = new MinieBodies(space);

  private final CollisionMeshes.Listener recorder =
      new CollisionMeshes.Listener() {
        @Override
        public void added(Geometry geometry) {
          events.add("+" + geometry.getName());
        }

        @Override
        public void removed(Geometry geometry) {
          events.add("-" + geometry.getName());
        }
      };

  @BeforeAll
  static void loadBullet() {
    PhysicsRigidBody.logger2.setLevel(Level.WARNING);
    NativeLibraryLoader.setCustomExtractionFolder("target");
    try {
      NativeLibraryLoader.loadNativeLibrary("bulletjme", true);
    } catch (UnsatisfiedLinkError | UnsupportedOperationException e) {
      abort("Minie has no native library for this platform: " + e.getMessage());
    }
  }

  private void follow(CollisionMeshes meshes, World world, Vector3f centre) {
    events.clear();
    try (Snapshot now = world.snapshot()) {
      meshes.update(now, centre);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.talus.jme.Land#tested")
  @Tag("campaign")
  void raysAgreeBeforeAndAfterEdits(Land land) {
    Grid grid = land.grid;
    // The detail must not count.
    JmeView view = land.view(12).withDetail(5, 1);
    try (World world = land.create(folder);
        CollisionMeshes meshes = new CollisionMeshes(view, bodies)) {
      world.publish(edit -> IntStream.range(0, 8).forEach(n -> edit.place(land.wedge(n))));
      follow(meshes, world, Vector3f.ZERO);
      assertRaysAgree(world, view);
      world.publish(
          edit -> {
            edit.brushCircle(Brush.lower(4), grid.x(48), grid.y(66), 5 * Math.abs(grid.stepX()));
            edit.fillHeights(54, 74, 2, 2, 300);
            edit.fillHoles(44, 72, 3, 3, true);
            edit.setNoData(56, 64, 1, 1);
            edit.move(5, land.wedge(4).withTurn(70));
            edit.move(4, land.wedge(1).at(grid.x(50), grid.y(70), 55));
          });
      follow(meshes, world, Vector3f.ZERO);
      assertThat(assertRaysAgree(world, view)).as("misses").isPositive();
    }
    assertThat(space.countRigidBodies()).isZero();
  }

  private int assertRaysAgree(World world, JmeView view) {
    Grid grid = world.grid();
    SplittableRandom random = new SplittableRandom(2);
    Hit hit = new Hit();
    int misses = 0;
    int onTown = 0;
    try (Snapshot now = world.snapshot()) {
      for (int n = 0; n < 600; n++) {
        double spread = n % 2 == 0 ? 8 : 8 * Math.abs(grid.stepX());
        double x = grid.x(50) + random.nextDouble(-spread, spread);
        double y = grid.y(70) + random.nextDouble(-spread, spread);
        Vector3f from = view.toJme(x, y, 400);
        Vector3f to = view.toJme(x + 2, y - 1, 0);
        List<PhysicsRayTestResult> found = space.rayTest(from, to);
        if (now.cast(x, y, 400, 2, -1, -400, from.distance(to), hit)) {
          assertThat(found.getFirst().getHitFraction() * from.distance(to))
              .isCloseTo(hit.distance(), within(0.01f));
          Geometry geometry = (Geometry) found.getFirst().getCollisionObject().getUserObject();
          assertThat(geometry.<Long>getUserData(WorldNode.PLACEMENT)).isEqualTo(hit.placement());
          onTown += hit.placement() > 0 ? 1 : 0;
        } else {
          assertThat(found).isEmpty();
          misses++;
        }
      }
    }
    assertThat(onTown).isGreaterThan(5);
    return misses;
  }

  @Test
  void aBallThatSleepsOnTheGroundFallsIntoANewCrater() {
    JmeView view = JmeView.within(10).withOrigin(500_000, 4_000_000, 0);
    Grid grid = Grid.of(129, 129).withOrigin(499_968, 3_999_968).withDefaultHeight(21);
    try (World world = World.create(folder, grid);
        CollisionMeshes meshes = new CollisionMeshes(view, bodies)) {
      PhysicsRigidBody ball = ball(0.3f, 23, 0.2f);
      PhysicsRigidBody far = ball(50.3f, 22, -50.2f);
      follow(meshes, world, Vector3f.ZERO);
      assertThat(restOf(ball).y).isCloseTo(21.5f, within(0.01f));

      // It lies where four tiles meet.
      world.publish(edit -> edit.brushCircle(Brush.set(18), 500_000, 4_000_000, 4));
      follow(meshes, world, Vector3f.ZERO);
      assertThat(far.isActive()).isFalse();
      double[] at = view.toTalus(restOf(ball));
      try (Snapshot now = world.snapshot()) {
        Hit ground = new Hit();
        assertThat(now.nearest(at[0], at[1], at[2], 1, ground)).isTrue();
        assertThat(ground.distance()).isCloseTo(0.5f, within(0.01f));
        assertThat(at[2]).isLessThan(19);
      }
    }
  }

  @Test
  void raisedGroundLiftsWhatItWouldBuryAndNothingElse() {
    try (World world = World.create(folder, Grid.openSim(64));
        CollisionMeshes meshes = new CollisionMeshes(JmeView.within(64), bodies)) {
      world.publish(edit -> edit.place(Placement.of(Mesh.box(4, 4, 2)).at(20, 20, 10)));
      follow(meshes, world, Vector3f.ZERO);
      PhysicsRigidBody onSeams = ball(32, 21.5f, -32);
      PhysicsRigidBody inTunnel = ball(20, 11.5f, -20);
      restOf(onSeams);
      PhysicsRigidBody flying = ball(25, 40, -20);
      List<PhysicsRigidBody> stack =
          IntStream.range(0, 5).mapToObj(n -> ball(20.3f, 21.5f + n, -25.6f)).toList();
      world.publish(edit -> edit.fillHeights(10, 10, 40, 40, 23.5f));
      follow(meshes, world, Vector3f.ZERO);
      assertThat(onSeams.getPhysicsLocation(null).y).isCloseTo(24, within(0.02f));
      assertThat(flying.getPhysicsLocation(null).y).isEqualTo(40);
      for (int n = 0; n < stack.size(); n++) {
        assertThat(stack.get(n).getPhysicsLocation(null).y - n).isCloseTo(24, within(0.02f));
      }
      assertThat(restOf(onSeams).y).isCloseTo(24, within(0.02f));
      assertThat(restOf(inTunnel).y).isCloseTo(11.5f, within(0.02f));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void theCellPastAClampedGridsLastSamplesIsSolidAndCanBePicked(int step) {
    JmeView view = JmeView.within(50);
    try (World world = World.create(folder, Grid.openSim(33).withStep(step, 2));
        CollisionMeshes meshes = new CollisionMeshes(view, bodies)) {
      world.publish(
          edit -> {
            edit.fillHeights(32, 30, 1, 3, 23);
            edit.fillHoles(31, 28, 1, 1, true);
            edit.setNoData(29, 31, 1, 1);
          });
      follow(meshes, world, Vector3f.ZERO);
      try (WorldNode node = Drawn.node(world, view, Vector3f.ZERO);
          Snapshot now = world.snapshot()) {
        for (int n = 0; n < 64; n++) {
          double x = step * (26.3 + n % 8);
          double y = 2 * (26.6 + Math.floorDiv(n, 8));
          float expected = now.cast(x, y, 50, 0, 0, -1, 50);
          Vector3f from = view.toJme(x, y, 50);
          List<PhysicsRayTestResult> found = space.rayTest(from, view.toJme(x, y, 0));
          CollisionResults picks = new CollisionResults();
          node.collideWith(new Ray(from, new Vector3f(0, -1, 0)), picks);
          assertThat(found).hasSize(Float.isFinite(expected) ? 1 : 0).hasSize(picks.size());
          found.forEach(
              hit -> assertThat(50 * hit.getHitFraction()).isCloseTo(expected, within(0.01f)));
        }
        assertThat(now.cast(step * 32.5, 65, 50, 0, 0, -1, 50)).isEqualTo(27);
      }
    }
  }

  @Test
  void aBallRestsOnAMoverAndFallsWhenThatGoesAndLikePlacementsShareAShape() {
    Placement slab = Placement.of(Mesh.box(4, 4, 1));
    Movers movers = Movers.create();
    long lift = movers.add(slab.at(5, 5, 3));
    movers.add(slab.at(15, 5, 3));
    Set<CollisionShape> shapes = Collections.newSetFromMap(new IdentityHashMap<>());
    MinieBodies watched = new MinieBodies(space, body -> shapes.add(body.getCollisionShape()));
    try (World world = World.create(folder, Grid.of(33, 33));
        CollisionMeshes meshes = new CollisionMeshes(JmeView.within(50), watched)) {
      PhysicsRigidBody ball = ball(5.3f, 5, -5.2f);
      for (float rest : new float[] {4, 0.5f}) {
        try (Snapshot now = world.snapshot(movers)) {
          meshes.update(now, Vector3f.ZERO);
        }
        assertThat(restOf(ball).y).isCloseTo(rest, within(0.01f));
        movers.move(lift, 5, 25, 3);
      }
      assertThat(space.countRigidBodies()).isEqualTo(4);
      assertThat(shapes).hasSize(2);
    }
  }

  private PhysicsRigidBody ball(float x, float y, float z) {
    PhysicsRigidBody ball = new PhysicsRigidBody(new SphereCollisionShape(0.5f), 1);
    ball.setDamping(0.5f, 0.8f);
    ball.setPhysicsLocation(new Vector3f(x, y, z));
    space.add(ball);
    return ball;
  }

  private Vector3f restOf(PhysicsRigidBody ball) {
    for (int step = 0; step < 3000 && ball.isActive(); step++) {
      space.update(1 / 60f, 0);
    }
    assertThat(ball.isActive()).isFalse();
    return ball.getPhysicsLocation(null);
  }

  @Test
  void onlyTheTilesThatChangedAreReplacedAndTilesFollowTheCentre() {
    try (World world = World.create(folder, Grid.of(161, 33));
        CollisionMeshes meshes = new CollisionMeshes(JmeView.within(5), recorder)) {
      follow(meshes, world, new Vector3f(10, 0, -10));
      assertThat(events).containsExactly("+tile 0, 0", "+tile 32, 0", "+tile 64, 0", "+tile 96, 0");
      world.publish(edit -> edit.fillMaterials(0, 0, 99, 9, 3));
      world.publish(edit -> edit.fillHeights(140, 9, 1, 1, 3));
      follow(meshes, world, new Vector3f(11, 0, -10));
      assertThat(events).isEmpty();
      world.publish(edit -> edit.fillHeights(40, 9, 1, 1, 3));
      world.publish(edit -> edit.fillHoles(64, 0, 32, 32, true));
      follow(meshes, world, new Vector3f(11, 0, -10));
      assertThat(events).containsExactly("-tile 32, 0", "+tile 32, 0", "-tile 64, 0");
      follow(meshes, world, new Vector3f(158, 0, -10));
      assertThat(events)
          .containsExactly("-tile 0, 0", "-tile 32, 0", "-tile 96, 0", "+tile 128, 0");
      assertThat(world.oldestPinnedRevision()).isEmpty();
    }
  }
}
