package dev.talus.bench;

import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The standard town: turned houses on a 20 m lattice, of which 2,500 cover the standard terrain.
 */
final class Town {
  static final int HOUSES = 2500;

  private static final Map<Integer, Town> MADE = new HashMap<>();

  final Scene scene = Scene.of(1025);
  final Path directory;
  final Snapshot snapshot;

  /** Nine floats a triangle, in the world's coordinates, for the peers. */
  final float[] corners;

  /** The terrain under each of the scene's points, and an altitude up to 10 m above it. */
  final float[] terrain = new float[Scene.POINTS];

  final float[] zs = new float[Scene.POINTS];

  private @Nullable Path oneMesh;

  private Town(int houses) {
    Mesh house = House.mesh();
    SplittableRandom random = new SplittableRandom(2);
    int side = (int) Math.ceil(Math.sqrt(houses));
    List<Placement> placements = new ArrayList<>();
    for (int n = 0; n < houses; n++) {
      double x = 22 + 20 * (n % side);
      double y = 22 + 20 * (n / side);
      placements.add(
          Placement.of(house)
              .at(x, y, scene.snapshot.height(x % 1024, y % 1024))
              .withTurn(random.nextDouble(360)));
    }
    corners = corners(house.vertices(), placements);
    directory = scene.worldWith(edit -> placements.forEach(edit::place));
    snapshot = World.openReadOnly(directory).snapshot();
    scene.snapshot.heights(scene.xs, scene.ys, terrain);
    for (int k = 0; k < zs.length; k++) {
      zs[k] = terrain[k] + random.nextFloat(10);
    }
  }

  static synchronized Town of(int houses) {
    return MADE.computeIfAbsent(houses, Town::new);
  }

  /** The same triangles as one mesh, in which no house shares its faces with another. */
  synchronized Path asOneMesh() {
    if (oneMesh == null) {
      Welded welded = new Welded(corners);
      Mesh mesh = Mesh.of(welded.vertices, welded.indices);
      oneMesh = scene.worldWith(edit -> edit.place(Placement.of(mesh)));
    }
    return oneMesh;
  }

  private static float[] corners(double[] house, List<Placement> placements) {
    float[] corners = new float[house.length * placements.size()];
    int at = 0;
    for (Placement placement : placements) {
      double cosine = Math.cos(Math.toRadians(placement.turn()));
      double sine = Math.sin(Math.toRadians(placement.turn()));
      for (int n = 0; n < house.length; n += 3) {
        corners[at++] = (float) (placement.x() + house[n] * cosine - house[n + 1] * sine);
        corners[at++] = (float) (placement.y() + house[n] * sine + house[n + 1] * cosine);
        corners[at++] = (float) (placement.z() + house[n + 2]);
      }
    }
    return corners;
  }

  /**
   * Fails unless the higher of the terrain and a peer's hit is our {@code down}, to a centimetre.
   * The peers' corners are floats, so a point at a roof's very edge may differ: one in 10,000 is
   * allowed.
   */
  void requireAgreement(String who, float[] hits) {
    float[] ours = new float[Scene.POINTS];
    snapshot.ground(Probe.collisionDown(), scene.xs, scene.ys, ours);
    int different = 0;
    for (int k = 0; k < hits.length; k++) {
      different +=
          Math.abs((hits[k] > terrain[k] ? hits[k] : terrain[k]) - ours[k]) <= 0.01 ? 0 : 1;
    }
    if (different > hits.length / 10_000) {
      throw new IllegalStateException(who + " and Talus differ at " + different + " points");
    }
  }
}
