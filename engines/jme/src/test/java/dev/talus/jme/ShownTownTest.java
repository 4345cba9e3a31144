package dev.talus.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.talus.Box;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShownTownTest {
  /** The town's layer here, so that no terrain is in the way. */
  private static final int TOWN = 2;

  private static final Box EVERYWHERE = Box.of(-1e8, -1e8, 1e8, 1e8);
  private static final Placement CRATE = Placement.of(Mesh.box(1, 2, 3)).withLayers(TOWN);

  @TempDir Path folder;

  /** Each of Talus's triangles is drawn, with its front, its normal and its material. */
  private static void assertShowsAll(WorldNode node, Snapshot now, JmeView view) {
    Mesh expected = now.triangles(EVERYWHERE, TOWN);
    double[] vertices = expected.vertices();
    List<Drawn> drawn = Drawn.in(node);
    assertThat(drawn).isNotEmpty().hasSize(expected.triangleCount());
    for (int triangle = 0; triangle < expected.triangleCount(); triangle++) {
      List<Vector3f> corners =
          Arrays.stream(expected.triangles(), 3 * triangle, 3 * triangle + 3)
              .mapToObj(v -> view.toJme(vertices[3 * v], vertices[3 * v + 1], vertices[3 * v + 2]))
              .toList();
      Drawn wanted = new Drawn(corners, List.of(), List.of(), expected.materials()[triangle]);
      Vector3f front = wanted.front().normalize();
      assertThat(drawn)
          .anyMatch(
              found ->
                  found.material() == wanted.material()
                      && found.front().normalize().distance(front) < 1e-4
                      && found.normals().stream().allMatch(n -> n.distance(front) < 1e-4)
                      && corners.stream()
                          .allMatch(
                              c -> found.corners().stream().anyMatch(f -> f.distance(c) < 1e-4)));
    }
  }

  @Test
  void rotatedScaledAndMirroredPlacementsLieWhereTalusHasThemAndShareMeshes() {
    Land land = Land.UTM;
    JmeView view = land.view(100).withLayers(TOWN);
    double[] surveyed = Land.wedge().vertices();
    Arrays.setAll(surveyed, n -> surveyed[n] + new double[] {654_380.123, 5_123_400.456, 9}[n % 3]);
    try (World world = World.create(folder, land.grid)) {
      world.publish(
          edit -> {
            IntStream.range(0, 8).forEach(n -> edit.place(land.wedge(n).withLayers(TOWN)));
            edit.place(Placement.of(Mesh.of(surveyed, Land.wedge().triangles())).withLayers(TOWN));
            edit.place(land.wedge(0).withLayers(4));
          });
      try (WorldNode node = Drawn.node(world, view, Vector3f.ZERO);
          Snapshot now = world.snapshot()) {
        assertShowsAll(node, now, view);
        // Two materials of the wedge and of its mirror image, and the surveyed one.
        assertThat(Drawn.geometries(node).stream().map(Geometry::getMesh).distinct()).hasSize(5);
        assertThat(node.placement(3).getName()).isEqualTo("wedge 2");
        assertThat(node.placement(3).<Long>getUserData(WorldNode.PLACEMENT)).isEqualTo(3);
        assertThat(node.placement(10)).isNull();
      }
    }
  }

  @Test
  void aBoxsTexturesAreUprightAndNeitherStretchedNorMirrored() {
    JmeView view = JmeView.within(9).withLayers(TOWN).withTextureSize(2);
    try (World world = World.create(folder, Grid.of(2, 2), edit -> edit.place(CRATE));
        WorldNode node = Drawn.node(world, view, Vector3f.ZERO)) {
      assertThat(Drawn.in(node))
          .hasSize(12)
          .allSatisfy(
              face -> {
                var uvs = face.uvs();
                float area =
                    uvs.get(1).subtract(uvs.get(0)).determinant(uvs.get(2).subtract(uvs.get(0)));
                assertThat(4 * area).isEqualTo(face.front().length());
                if (face.front().y == 0) {
                  assertThat(2 * uvs.get(0).y).isEqualTo(face.corners().get(0).y);
                }
              });
    }
  }

  @Test
  void followsEditsAndMoversAndKeepsWhatItCan() {
    JmeView view = JmeView.within(100).withLayers(TOWN);
    Movers movers = Movers.create();
    try (World world = World.create(folder, Grid.of(2, 2));
        WorldNode node = new WorldNode(world::snapshot, view, Drawn::material)) {
      Runnable follow =
          () -> {
            try (Snapshot now = world.snapshot(movers)) {
              node.update(now, Vector3f.ZERO);
              assertShowsAll(node, now, view);
            }
          };
      world.publish(edit -> IntStream.range(0, 3).forEach(n -> edit.place(CRATE.at(5 * n, 0, 0))));
      long lift = movers.add(CRATE.at(0, 9, 0));
      follow.run();
      Node moved = node.placement(1);
      Node lifted = node.placement(lift);

      movers.move(lift, 0, 9, 4, 0.1, 0.2, 0.3, 0.9);
      world.publish(
          edit -> {
            edit.move(1, CRATE.at(-7, 1, 2).withTurn(30));
            edit.move(2, Placement.of(Land.wedge()).withLayers(TOWN));
            edit.remove(3);
            edit.place(CRATE.at(30, 30, 0).withScale(-1, 2, 3));
          });
      follow.run();
      assertThat(node.placement(1)).isSameAs(moved);
      assertThat(node.placement(lift)).isSameAs(lifted);

      movers.remove(lift);
      movers.add(CRATE.at(0, -9, 0));
      world.publish(edit -> edit.move(4, CRATE.at(30, 30, 0).withScale(-3, 2, 1)));
      follow.run();
      world.publish(edit -> IntStream.range(0, 80).forEach(n -> edit.place(CRATE.at(n, 50, 0))));
      follow.run();
    }
  }

  @Test
  @Tag("campaign")
  @Tag("campaign-only")
  void followsARemovalThatTheWorldHasForgotten() {
    JmeView view = JmeView.within(100).withLayers(TOWN);
    try (World world = World.create(folder, Grid.of(2, 2), edit -> edit.place(CRATE));
        WorldNode node = new WorldNode(world::snapshot, view, Drawn::material)) {
      try (Snapshot now = world.snapshot()) {
        node.update(now, Vector3f.ZERO);
      }
      assertThat(node.placement(1)).isNotNull();
      world.publish(edit -> edit.remove(1));
      world.publish(
          edit -> IntStream.range(0, 65_536).forEach(_ -> edit.remove(edit.place(CRATE))));
      try (Snapshot now = world.snapshot()) {
        node.update(now, Vector3f.ZERO);
      }
      assertThat(node.placement(1)).isNull();
    }
  }

  @Test
  void placementsAndMoversComeAndGoWithTheCamera() {
    Movers movers = Movers.create();
    long car = movers.add(CRATE.at(5, 0, 0));
    try (World world =
            World.create(folder, Grid.of(2, 2), edit -> edit.place(CRATE.at(200, 0, 0)));
        WorldNode node = new WorldNode(world::snapshot, JmeView.within(40), Drawn::material)) {
      for (int x = 0; x <= 400; x += 5) {
        movers.move(car, 3 * x - 300, 0, 0);
        try (Snapshot now = world.snapshot(movers)) {
          node.update(now, new Vector3f(x, 0, 0));
        }
        assertInView(node.placement(1) != null, Math.abs(200 - x));
        assertInView(node.placement(car) != null, Math.abs(2 * x - 300));
      }
    }
  }

  private static void assertInView(boolean shown, double distance) {
    assertThat(shown ? distance <= 57 : distance > 40).as("%s at %s m", shown, distance).isTrue();
  }
}
