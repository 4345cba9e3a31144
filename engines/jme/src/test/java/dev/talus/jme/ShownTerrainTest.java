package dev.talus.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShownTerrainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.talus.jme.Land#tested")
  @Tag("campaign")
  void trianglesAgreeWithHeightAndHaveNoCracks(Land land) {
    Grid grid = land.grid;
    double growth = 0.004 / Math.abs(grid.stepX());
    JmeView view = land.view(260).withDetail(0.08, growth);
    // The camera comes from afar, so that some pages have to be refined and others are kept.
    try (World world = land.create(folder);
        WorldNode node = Drawn.node(world, view, land.above(330, 330));
        Snapshot now = world.snapshot()) {
      Vector3f camera = land.above(60, 50);
      node.update(now, camera);
      List<Drawn> triangles = Drawn.in(node);
      double area = 0;
      for (Drawn triangle : triangles) {
        for (Vector3f point : List.of(triangle.point(0.3f, 0.3f), triangle.point(0.48f, 0.48f))) {
          double[] at = view.toTalus(point);
          double allowed = 0.08 + growth * Math.hypot(point.x - camera.x, point.z - camera.z);
          boolean agrees =
              Math.abs(now.height(at[0], at[1]) - at[2]) <= allowed + 1e-3
                  && now.material(at[0], at[1]) == triangle.material()
                  && triangle.front().y > 0;
          assertThat(agrees).as(triangle::toString).isTrue();
        }
        area += triangle.front().y / 2;
      }
      int rim = grid.clamps() ? 1 : 0;
      int cells =
          land == Land.ACTIVE_WORLDS
              ? node.terrain().getQuantity() * 128 * 128
              : (grid.columns() - 1 + rim) * (grid.rows() - 1 + rim);
      double ground = cells - 12 * 3 - 1 - 10 * 10;
      assertThat(area / Math.abs(grid.stepX() * grid.stepY())).isCloseTo(ground, within(0.3));
      assertWatertight(triangles, now, view, node.terrain());

      int near = node.getChild(pageAt(grid, 30)).getTriangleCount();
      int far = node.getChild(pageAt(grid, 200)).getTriangleCount();
      assertThat(near).isGreaterThan(far);
    }
  }

  private static String pageAt(Grid grid, int index) {
    return "page %s, %s"
        .formatted(index - (index - grid.firstI()) % 128, index - (index - grid.firstJ()) % 128);
  }

  /** Each edge is also a neighbour's, bit for bit and with the same normals, or the ground ends. */
  private static void assertWatertight(
      List<Drawn> triangles, Snapshot now, JmeView view, Spatial terrain) {
    Set<List<Vector3f>> open = new HashSet<>();
    for (Drawn triangle : triangles) {
      for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3;
        List<Vector3f> c = triangle.corners();
        List<Vector3f> n = triangle.normals();
        if (!open.remove(List.of(c.get(b), c.get(a), n.get(b), n.get(a)))) {
          open.add(List.of(c.get(a), c.get(b), n.get(a), n.get(b)));
        }
      }
    }
    assertThat(open).isNotEmpty();
    for (List<Vector3f> edge : open) {
      Vector3f out = edge.get(1).subtract(edge.get(0)).cross(Vector3f.UNIT_Y).normalize();
      Vector3f beyond = edge.get(0).add(edge.get(1)).divide(2).add(out.mult(0.05f));
      double[] at = view.toTalus(beyond);
      boolean ends =
          Float.isNaN(now.height(at[0], at[1]))
              || !terrain
                  .getWorldBound()
                  .contains(beyond.setY(terrain.getWorldBound().getCenter().y));
      assertThat(ends).as(edge::toString).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.talus.jme.Land#tested")
  @Tag("campaign")
  void atErrorZeroEveryCellHasItsFoldAndIsShadedAsItLies(Land land) {
    JmeView view = land.view(0).withDetail(0, 0).withTextureSize(5);
    try (World world = land.create(folder);
        WorldNode node = Drawn.node(world, view, land.above(30, 30));
        Snapshot now = world.snapshot()) {
      List<Drawn> triangles = Drawn.in(node);
      assertThat(triangles).hasSizeGreaterThan(32_000);
      double worst = 0;
      double lean = 0;
      double stretch = 0;
      for (Drawn triangle : triangles) {
        double[] at = view.toTalus(triangle.point(0.33f, 0.33f));
        worst = Math.max(worst, Math.abs(now.height(at[0], at[1]) - at[2]));
        lean += triangle.front().normalize().distance(triangle.normals().get(0));
        Vector3f corner = triangle.corners().get(1);
        Vector2f repeats = triangle.uvs().get(1).subtract(corner.x / 5, -corner.z / 5);
        stretch = Math.max(stretch, Math.abs(Math.IEEEremainder(repeats.x, 1)));
        stretch = Math.max(stretch, Math.abs(Math.IEEEremainder(repeats.y, 1)));
      }
      assertThat(worst).isFinite().isLessThan(1e-3);
      assertThat(lean / triangles.size()).isFinite().isLessThan(0.08);
      assertThat(stretch).isFinite().isLessThan(1e-3);
    }
  }

  @Test
  void aSlopesNormalsAreThoseOfTalusEvenWhereStepsAreNegative() {
    Grid grid = Grid.of(2, 2).withStep(-2, -5);
    float[] heights = {0, 1, 3, 4};
    try (World world = World.create(folder, grid, edit -> edit.setHeights(0, 0, 2, 2, heights));
        WorldNode node = Drawn.node(world, JmeView.within(9), Vector3f.ZERO);
        Snapshot now = world.snapshot()) {
      float[] normal = new float[3];
      now.normal(-1, -1, normal);
      Vector3f expected = new Vector3f(normal[0], normal[2], -normal[1]);
      assertThat(Drawn.in(node).stream().flatMap(triangle -> triangle.normals().stream()))
          .hasSize(6)
          .allMatch(found -> found.distance(expected) < 1e-6);
    }
  }

  @Test
  void pagesComeAndGoWithTheCameraAndWithTheNode() {
    try (World world = World.create(folder, Grid.of(1025, 1025));
        WorldNode node = Drawn.node(world, JmeView.within(20), new Vector3f(64, 0, -64))) {
      assertThat(names(node)).containsExactly("page 0, 0");
      Drawn.update(node, world, new Vector3f(120, 0, -64));
      assertThat(names(node)).containsExactly("page 0, 0", "page 128, 0");
      Geometry left = Drawn.geometries(node).getFirst();
      Drawn.update(node, world, new Vector3f(200, 0, -700));
      assertThat(names(node)).containsExactly("page 128, 640");
      assertThat(left.getTriangleCount()).isZero();
      node.move(-128, 0, 0);
      Drawn.update(node, world, new Vector3f(200, 0, -700));
      assertThat(names(node)).containsExactly("page 256, 640");
      Drawn.update(node, world, new Vector3f(-900, 0, 0));
      assertThat(names(node)).isEmpty();
      assertThat(world.oldestPinnedRevision()).isEmpty();
    }
  }

  private static List<String> names(WorldNode node) {
    return node.terrain().getChildren().stream().map(Spatial::getName).toList();
  }

  @Test
  void anUpdateRebuildsOnlyWhatChanged() {
    Land land = Land.MAIN;
    JmeView view = land.view(200).withDetail(0.3, 0);
    Vector3f camera = land.above(100, 100);
    try (World world = land.create(folder);
        WorldNode node = Drawn.node(world, view, camera)) {
      assertThat(rebuilt(node, world, camera.add(3, 0, 2))).isEmpty();
      world.publish(edit -> edit.brushCircle(Brush.lower(2), 120, 120, 4));
      assertThat(rebuilt(node, world, camera)).containsOnly("page 0, 0");
      // Each of these samples is in one page, and tilts a normal on the border of another.
      world.publish(edit -> edit.fillHeights(127, 30, 1, 1, 50));
      assertThat(rebuilt(node, world, camera)).containsOnly("page 0, 0", "page 128, 0");
      world.publish(edit -> edit.fillHeights(200, 129, 1, 1, 50));
      assertThat(rebuilt(node, world, camera)).containsOnly("page 128, 128", "page 128, 0");
      world.publish(edit -> edit.fillHoles(256, 256, 43, 43, true));
      world.publish(edit -> edit.fillMaterials(5, 200, 2, 2, 9));
      assertThat(rebuilt(node, world, camera)).containsOnly("page 0, 128");
      assertThat(names(node)).hasSize(8);
      assertShowsTheSame(node, world, view, camera);
    }
  }

  private static List<String> rebuilt(WorldNode node, World world, Vector3f camera) {
    Set<Spatial> before = Set.copyOf(node.terrain().getChildren());
    Drawn.update(node, world, camera);
    return node.terrain().getChildren().stream()
        .filter(page -> !before.contains(page))
        .map(Spatial::getName)
        .toList();
  }

  private static void assertShowsTheSame(
      WorldNode node, World world, JmeView view, Vector3f camera) {
    try (WorldNode fresh = Drawn.node(world, view, camera)) {
      assertThat(Drawn.in(fresh)).isNotEmpty();
      assertThat(Set.copyOf(Drawn.in(node)).equals(Set.copyOf(Drawn.in(fresh)))).isTrue();
    }
  }

  @Test
  void aCameraThatPacesRebuildsNothingAndOneThatLeavesCoarsens() {
    Land land = Land.MAIN;
    try (World world = land.create(folder);
        WorldNode node = Drawn.node(world, land.view(2000), land.above(64, 64))) {
      for (int step = 0; step < 20; step++) {
        assertThat(rebuilt(node, world, land.above(50 + 30 * (step % 2), 64))).isEmpty();
      }
      int near = node.getTriangleCount();
      Drawn.update(node, world, land.above(-1200, 64));
      assertThat(node.getTriangleCount()).isBetween(1, near / 4);
    }
  }

  @Test
  void startsAfreshForAnOlderSnapshotAndForAnotherWorld() {
    JmeView view = JmeView.within(100).withDetail(0.3, 0);
    Vector3f camera = new Vector3f(20, 0, -20);
    try (World world = Land.MAIN.create(folder.resolve("a"));
        World other = Land.CHECKERBOARD.create(folder.resolve("b"));
        Snapshot old = world.snapshot();
        WorldNode node = Drawn.node(world, view, camera)) {
      Set<Drawn> before = Set.copyOf(Drawn.in(node));
      world.publish(
          edit -> {
            edit.brushCircle(Brush.lower(2), 20, 20, 4);
            edit.place(Land.MAIN.wedge(0));
          });
      other.publish(edit -> edit.place(Land.MAIN.wedge(1)));
      Drawn.update(node, world, camera);
      assertThat(before.equals(Set.copyOf(Drawn.in(node)))).isFalse();
      node.update(old, camera);
      assertThat(before.equals(Set.copyOf(Drawn.in(node)))).isTrue();
      Drawn.update(node, world, camera);
      Drawn.update(node, other, camera);
      assertShowsTheSame(node, other, view, camera);
    }
  }

  @Test
  void theUpdateAfterAFailedOneDoesWhatWasLeft() {
    AtomicBoolean loaded = new AtomicBoolean();
    JmeView view = Land.MAIN.view(200).withDetail(0.3, 0);
    try (World world = Land.MAIN.create(folder);
        WorldNode node =
            new WorldNode(
                world::snapshot, view, n -> n != 7 || loaded.get() ? Drawn.material(n) : null)) {
      assertThatThrownBy(() -> Drawn.update(node, world, Vector3f.ZERO))
          .hasMessage("null given for material_7");
      loaded.set(true);
      Drawn.update(node, world, Vector3f.ZERO);
      assertShowsTheSame(node, world, view, Vector3f.ZERO);
    }
  }

  @Test
  void buffersAreUsedAgain() {
    Land land = Land.MAIN;
    try (World world = land.create(folder);
        WorldNode node = Drawn.node(world, land.view(10).withDetail(0.2, 0), Vector3f.ZERO)) {
      Set<VertexBuffer> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      int afterFirstLap = 0;
      for (int step = 0; step < 40; step++) {
        world.publish(edit -> edit.brushCircle(Brush.lower(0.001), 64, 64, 3));
        Drawn.update(node, world, land.above(64 + 128 * (step / 2 % 2), 64));
        Drawn.geometries(node).forEach(shown -> seen.addAll(shown.getMesh().getBufferList()));
        afterFirstLap = step == 7 ? seen.size() : afterFirstLap;
      }
      assertThat(seen).hasSize(afterFirstLap);
    }
  }

  @Test
  void refusesWhatItCannotShow() {
    try (World world = World.create(folder, Grid.activeWorlds())) {
      assertThatThrownBy(
              () -> Drawn.node(world, JmeView.within(Double.POSITIVE_INFINITY), Vector3f.ZERO))
          .hasMessageContaining("263169 pages of this grid, and the limit is 16384");
      WorldNode node = Drawn.node(world, JmeView.within(0), Vector3f.ZERO);
      assertThatThrownBy(() -> Drawn.update(node, world, new Vector3f(5e5f, 0, -5e6f)))
          .hasMessageContaining("withOrigin");
      assertThatThrownBy(() -> Drawn.update(node, world, Vector3f.NAN))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(node::clone).hasMessageContaining("cannot be cloned");
      node.close();
      node.close();
      assertThat(Drawn.geometries(node)).isEmpty();
      assertThatThrownBy(() -> Drawn.update(node, world, Vector3f.ZERO))
          .isInstanceOf(IllegalStateException.class);
    }
    JmeView view = JmeView.within(1);
    assertThatThrownBy(() -> JmeView.within(Double.NaN)).hasMessageContaining("distance");
    assertThatThrownBy(() -> view.withDetail(0.1, -1)).hasMessageContaining("growth");
    assertThatThrownBy(() -> view.withOrigin(0, Double.NaN, 0)).hasMessageContaining("origin");
    assertThatThrownBy(() -> view.withTextureSize(0)).hasMessageContaining("texture");
  }
}
