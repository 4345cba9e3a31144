package dev.talus.bench;

import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.List;

/** Rays, sight lines and walking. */
final class RaySuite implements Suite {
  @Override
  public String name() {
    return "rays";
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        againstJolt("Oblique rays on the terrain", "Casts.oblique town=false", "3.5x"),
        againstJolt("Sight lines on the terrain", "Casts.sight town=false", "3.5x"),
        againstJolt("Oblique rays on terrain and town", "Casts.oblique town=true", "3.5x"),
        againstJolt("Sight lines on terrain and town", "Casts.sight town=true", "3.5x"),
        againstJolt("Walking 50,000 bodies one step", "Walks.tick", "5x"),
        longer("1 km", 1000, "far below 10x"),
        longer("8 km", 8000, "far below 80x"));
  }

  private static Ratio againstJolt(String label, String ours, String target) {
    return new Ratio(label + ", against Jolt", ours, "Jolt" + ours, target);
  }

  private static Ratio longer(String length, int metres, String target) {
    return new Ratio(
        "Time for a ray of " + length + ", against one of 100 m",
        "LongRays.cast metres=100",
        "LongRays.cast metres=" + metres,
        target);
  }

  @Override
  public List<String> alone() {
    return List.of("Casts.obliqueOneByOne town=false", "Walks.land");
  }

  @Override
  public void printOtherFigures() {
    int count = Allocation.POINTS;
    Crowd crowd = new Crowd();
    Snapshot town = crowd.town;
    float[] out = new float[count];
    boolean[] blocked = new boolean[count];
    Rays.Hits hits =
        Rays.Hits.of(out)
            .withPoints(new double[count], new double[count], new double[count])
            .withNormals(new float[count], new float[count], new float[count])
            .withMaterials(new int[count])
            .withPlacements(new long[count]);
    Allocation.printHeader();
    Allocation.print("cast, with all outputs", () -> town.cast(Shots.OBLIQUE.rays, hits, 0, count));
    Allocation.print("cast, one ray", () -> out[0] = town.cast(500, 500, 200, 1, 1, -1, 300));
    Allocation.print("blocked", () -> town.blocked(Shots.SIGHT.rays, blocked, 0, count));
    Allocation.print("land", () -> town.land(crowd.xs, crowd.ys, 0.3, out, 0, count));
    Allocation.print(
        "walk",
        () -> {
          town.walk(Walker.standard(), crowd.bodies, crowd.dxs, crowd.dys, 0, count);
          crowd.endTick();
        });
  }
}
