package dev.talus.bench.suite.probe;

import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.bench.harness.Allocation;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.peer.RayJob;
import dev.talus.bench.peer.RayPeer;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.suite.PeerRaycasts;
import java.util.List;
import java.util.Locale;

/** Ground probes among buildings, and the cost of indexing those. */
public final class ProbeSuite implements Suite {
  private static final String ONE_MESH = "Indexing.talus houses=2500 merged=true";

  @Override
  public String name() {
    return "probes";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        probe("down", Scene.TOWN, RayPeer.EMBREE).atLeast(2.5),
        probe("down", Scene.TOWN, RayPeer.JOLT).atLeast(12),
        probe("near", Scene.TOWN, RayPeer.JOLT).atLeast(8),
        probe("up", Scene.TOWN, RayPeer.JOLT).atLeast(6),
        probe("upav", Scene.TOWN, RayPeer.JOLT).atLeast(12),
        Row.speedUp(
            "down-town-jmonkey",
            "`down` on the town, against jMonkeyEngine",
            "Probes.down scene=TOWN",
            "JMonkeyProbes.down"),
        probe("down", Scene.INSTANCED, RayPeer.EMBREE),
        probe("down", Scene.INSTANCED, RayPeer.JOLT).atLeast(12),
        probe("near", Scene.INSTANCED, RayPeer.JOLT).atLeast(8),
        probe("up", Scene.INSTANCED, RayPeer.JOLT).atLeast(6),
        probe("upav", Scene.INSTANCED, RayPeer.JOLT).atLeast(10),
        probe("down", Scene.MERGED, RayPeer.EMBREE),
        probe("down", Scene.MERGED, RayPeer.JOLT),
        probe("up", Scene.MERGED, RayPeer.JOLT),
        probe("down", Scene.NAV_TEST, RayPeer.EMBREE),
        probe("down", Scene.NAV_TEST, RayPeer.JOLT),
        probe("up", Scene.NAV_TEST, RayPeer.JOLT),
        Row.time("open-country", "`up` in open country", "Probes.up scene=OPEN_COUNTRY"),
        Row.time("wide", "`up` on the town, 0.4 m wide", "Probes.wideUp scene=TOWN")
            .with(Target.LAST_RELEASE),
        Row.speedUp(
                "index-town",
                "Indexing the town, against Jolt",
                "Indexing.talus houses=2500 merged=false",
                "Indexing.jolt houses=2500 merged=false")
            .atLeast(1),
        Row.speedUp(
                "index-merged",
                "Indexing the town as one mesh, against Jolt",
                ONE_MESH,
                "Indexing.jolt houses=2500 merged=true")
            .atLeast(1),
        Row.cost(
                "index-tenfold",
                "Indexing one mesh of 1,000,000 triangles, against one of 100,000",
                "Indexing.talus houses=25000 merged=true",
                ONE_MESH)
            .atMost(12));
  }

  private static Row probe(String mode, Scene scene, RayPeer peer) {
    RayJob.Kind rays = mode.equals("upav") ? RayJob.Kind.THREE_DOWN : RayJob.Kind.DOWN;
    return PeerRaycasts.row(mode, "`" + mode + "`", "Probes." + mode, scene, peer, rays);
  }

  @Override
  public void printOtherFigures(Targets targets) {
    int points = Allocation.POINTS;
    Heightfield terrain = Scene.TOWN.terrain();
    Snapshot town = Scene.TOWN.snapshot();
    float[] zs = Probes.altitudes(terrain);
    float[] out = new float[points];
    Footing footing =
        Footing.of(out)
            .withNormals(new float[points], new float[points], new float[points])
            .withMaterials(new int[points])
            .withPlacements(new long[points]);
    Allocation table = new Allocation(targets);
    for (Probe.Mode mode : Probe.Mode.values()) {
      Probe probe = Probe.primary().withMode(mode);
      table.print(
          "`" + mode.name().toLowerCase(Locale.ROOT) + "`, with all outputs",
          () -> town.ground(probe, terrain.xs, terrain.ys, zs, footing, 0, points));
    }
    table.print(
        "`up`, 0.4 m wide", () -> town.ground(Probes.WIDE, terrain.xs, terrain.ys, out, 0, points));
    Indexing.printMemory(targets);
  }
}
