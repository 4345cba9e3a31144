package dev.talus.bench.suite.ray;

import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.bench.harness.Allocation;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.peer.RayJob;
import dev.talus.bench.peer.RayPeer;
import dev.talus.bench.scene.Crowd;
import dev.talus.bench.scene.JumpingCrowd;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.suite.PeerRaycasts;
import java.util.List;

/** Rays, sight lines and walking. */
public final class RaySuite implements Suite {
  @Override
  public String name() {
    return "rays";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        oblique(Scene.TERRAIN, RayPeer.EMBREE).atLeast(2),
        oblique(Scene.TERRAIN, RayPeer.JOLT).atLeast(3.5),
        Row.cost(
                "single-ray",
                "One oblique ray at a time, against a batch",
                "Raycasts.obliqueOneByOne scene=TERRAIN",
                "Raycasts.oblique scene=TERRAIN")
            .atMost(1.6),
        longRays(Scene.TERRAIN, RayPeer.EMBREE).atLeast(2),
        sight(Scene.TERRAIN, RayPeer.EMBREE),
        sight(Scene.TERRAIN, RayPeer.JOLT).atLeast(3.5),
        oblique(Scene.TOWN, RayPeer.EMBREE),
        oblique(Scene.TOWN, RayPeer.JOLT).atLeast(4),
        oblique(Scene.MERGED, RayPeer.JOLT),
        sight(Scene.TOWN, RayPeer.EMBREE),
        sight(Scene.TOWN, RayPeer.JOLT).atLeast(3.5),
        oblique(Scene.INSTANCED, RayPeer.EMBREE),
        oblique(Scene.INSTANCED, RayPeer.JOLT).atLeast(3.5),
        oblique(Scene.ALPS, RayPeer.EMBREE),
        oblique(Scene.ALPS, RayPeer.JOLT),
        longRays(Scene.ALPS, RayPeer.EMBREE),
        oblique(Scene.NAV_TEST, RayPeer.EMBREE),
        oblique(Scene.NAV_TEST, RayPeer.JOLT),
        Row.speedUp(
                "walk",
                "A step of one of 50,000 walkers, against Jolt",
                "Walks.talus",
                "Walks.jolt")
            .atLeast(5),
        Row.speedUp(
                "move",
                "A move of one of 50,000 bodies under gravity, against Jolt",
                "Moves.talus",
                "Moves.jolt")
            .atLeast(15),
        skimming(1),
        skimming(8),
        Row.time("land", "`land` with a radius of 0.3 m", "Walks.land"));
  }

  private static Row oblique(Scene scene, RayPeer peer) {
    return PeerRaycasts.row(
        "oblique", "Oblique rays", "Raycasts.oblique", scene, peer, RayJob.Kind.OBLIQUE);
  }

  private static Row longRays(Scene scene, RayPeer peer) {
    return PeerRaycasts.row(
        "long", "Long rays to the first hit", "Raycasts.longRays", scene, peer, RayJob.Kind.LONG);
  }

  private static Row sight(Scene scene, RayPeer peer) {
    return PeerRaycasts.row(
        "sight", "Sight lines", "Raycasts.sight", scene, peer, RayJob.Kind.SIGHT);
  }

  private static Row skimming(int kilometres) {
    return Row.cost(
            "skim" + kilometres + "km",
            "A ray that skims 8192² for " + kilometres + " km, against 100 m",
            "SkimmingRays.cast metres=" + 1000 * kilometres,
            "SkimmingRays.cast metres=100")
        .with(new Target("far below " + 10 * kilometres, null));
  }

  @Override
  public void printOtherFigures(Targets targets) {
    int count = Allocation.POINTS;
    Crowd crowd = new Crowd(count);
    Snapshot town = crowd.town;
    Rays oblique = Segments.oblique(Scene.TOWN).rays;
    Rays sight = Segments.sight(Scene.TOWN).rays;
    float[] out = new float[count];
    boolean[] blocked = new boolean[count];
    Rays.Hits hits =
        Rays.Hits.of(out)
            .withPoints(new double[count], new double[count], new double[count])
            .withNormals(new float[count], new float[count], new float[count])
            .withMaterials(new int[count])
            .withPlacements(new long[count]);
    Allocation table = new Allocation(targets);
    table.print("`cast`, with all outputs", () -> town.cast(oblique, hits, 0, count));
    table.print("`cast`, one ray", () -> out[0] = town.cast(500, 500, 200, 1, 1, -1, 300));
    table.print("`blocked`", () -> town.blocked(sight, blocked, 0, count));
    table.print("`land`", () -> town.land(crowd.xs, crowd.ys, 0.3, out, 0, count));
    table.print("`walk`", crowd::walk);
    table.print("`move`", new JumpingCrowd(count)::move);
  }
}
