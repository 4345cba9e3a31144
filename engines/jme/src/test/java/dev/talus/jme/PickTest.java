package dev.talus.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bounding.BoundingSphere;
import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Quaternion;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PickTest {
  private static final Vector3f DOWN = new Vector3f(0, -1, 0);

  @TempDir Path folder;

  private static CollisionResult closest(Spatial spatial, Ray ray) {
    CollisionResults results = new CollisionResults();
    assertThat(spatial.collideWith(ray, results)).isEqualTo(results.size());
    return results.getClosestCollision();
  }

  static List<Land> lands() {
    return Boolean.getBoolean("talus.campaign")
        ? List.of(Land.ANTI, Land.UTM, Land.ACTIVE_WORLDS)
        : List.of(Land.UTM);
  }

  @ParameterizedTest
  @MethodSource("lands")
  @Tag("campaign")
  void picksFromAMovedParentAgreeWithTheEnginesOwnOnTheShownTriangles(Land land) {
    JmeView view = land.view(8).withDetail(0, 0);
    try (World world = land.create(folder);
        WorldNode node = new WorldNode(world::snapshot, view.withLayers(1), Drawn::material)) {
      world.publish(edit -> IntStream.range(0, 8).forEach(n -> edit.place(land.wedge(n))));
      Node root = new Node();
      root.attachChild(node);
      root.setLocalRotation(new Quaternion().fromAngles(0.3f, 1.1f, -0.2f));
      root.setLocalScale(0.5f);
      node.setLocalTranslation(30, -8, 11);
      Drawn.update(node, world, node.localToWorld(Vector3f.ZERO, null));
      root.updateGeometricState();

      SplittableRandom random = new SplittableRandom(1);
      int[] counts = new int[3];
      for (int n = 0; n < 400; n++) {
        // A third of the rays go for the wedges, and many for ground that is not shown.
        double spread = n % 3 == 0 ? 15 : 90 * Math.abs(land.grid.stepX());
        Vector3f from = node.localToWorld(somewhere(random, spread, 90), null);
        Vector3f to = node.localToWorld(somewhere(random, spread, 10), null);
        Ray ray = new Ray(from, to.subtract(from).normalizeLocal());
        ray.setLimit(n % 10 == 0 ? 0.8f * from.distance(to) : Float.POSITIVE_INFINITY);
        CollisionResults own = new CollisionResults();
        Drawn.geometries(root).forEach(geometry -> geometry.collideWith(ray, own));
        CollisionResult expected = own.getClosestCollision();
        Pick pick = (Pick) closest(root, ray);
        if (expected == null || expected.getDistance() > ray.limit) {
          assertThat(pick).isNull();
          counts[0]++;
          continue;
        }
        assertThat(pick.getGeometry()).isSameAs(expected.getGeometry());
        assertThat(pick.getTriangleIndex()).isEqualTo(expected.getTriangleIndex());
        assertThat(pick.getDistance()).isFinite().isCloseTo(expected.getDistance(), within(0.01f));
        assertThat(pick.getContactPoint().distance(expected.getContactPoint())).isLessThan(0.01f);
        assertThat(pick.getContactNormal().distance(expected.getContactNormal())).isLessThan(1e-3f);
        assertThat(pick.getGeometry().getMaterial().getName()).isEqualTo("" + pick.material());
        if (pick.placement() != Placement.NONE) {
          assertThat(pick.getGeometry().getParent()).isSameAs(node.placement(pick.placement()));
        }
        counts[pick.placement() == Placement.NONE ? 1 : 2]++;
      }
      assertThat(IntStream.of(counts)).allMatch(count -> count >= 3);
      assertThat(world.oldestPinnedRevision()).isEmpty();
    }
  }

  private static Vector3f somewhere(SplittableRandom random, double spread, float height) {
    return new Vector3f(
        (float) random.nextDouble(-spread, spread),
        height,
        (float) random.nextDouble(-spread, spread));
  }

  @Test
  void aCoarsePageGivesTheExactPointAndAHoleGivesNone() {
    JmeView view = JmeView.within(300).withDetail(2, 0);
    try (World world = Land.MAIN.create(folder);
        WorldNode node = Drawn.node(world, view, Vector3f.ZERO);
        Snapshot now = world.snapshot()) {
      CollisionResult pick = closest(node, new Ray(view.toJme(200.3, 210.6, 90), DOWN));
      assertThat(pick.getContactPoint().y).isCloseTo(now.height(200.3, 210.6), within(1e-4f));
      assertThat(pick.getTriangle(null).getCenter().distance(pick.getContactPoint()))
          .isLessThan(40);
      assertThat(closest(node, new Ray(view.toJme(299, 299, 90), DOWN))).isNotNull();
      assertThat(closest(node, new Ray(view.toJme(40.5, 41.5, 90), DOWN))).isNull();
    }
  }

  @Test
  void onlyWhatIsShownIsPickedAndOtherChildrenAndCollidablesStillWork() {
    Movers movers = Movers.create();
    Placement slab = Placement.of(Mesh.box(4, 4, 1));
    JmeView view = JmeView.within(50);
    Ray ray = new Ray(view.toJme(20, 20.5, 90), DOWN);
    try (World world = World.create(folder, Grid.of(64, 64));
        WorldNode node = new WorldNode(() -> world.snapshot(movers), view, Drawn::material)) {
      assertThat(closest(node, ray)).isNull();
      long lift = movers.add(slab.at(20, 20, 5));
      try (Snapshot now = world.snapshot(movers)) {
        node.update(now, Vector3f.ZERO);
      }
      world.publish(edit -> edit.place(slab.at(20, 20, 30)));
      assertThat(((Pick) closest(node, ray)).placement()).isEqualTo(lift);
      assertThat(closest(node.terrain(), ray).getDistance()).isEqualTo(90);

      Geometry sign = new Geometry("sign", new Box(1, 1, 1));
      node.attachChild(sign.move(20, 60, -20));
      node.updateGeometricState();
      assertThat(closest(node, ray).getGeometry()).isSameAs(sign);
      BoundingSphere ball = new BoundingSphere(1, view.toJme(40, 40, 0.5));
      assertThat(node.collideWith(ball, new CollisionResults())).isPositive();
    }
  }
}
