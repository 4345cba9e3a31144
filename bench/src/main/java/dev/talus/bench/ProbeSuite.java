package dev.talus.bench;

import dev.talus.Footing;
import dev.talus.Probe;
import java.util.List;

/** Ground probes on the standard town, and the cost of indexing it. */
final class ProbeSuite implements Suite {
  @Override
  public String name() {
    return "probes";
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        new Ratio("down, against a Jolt ray", "Probes.down", "JoltRays.down", "12x"),
        new Ratio("near, against a Jolt ray", "Probes.near", "JoltRays.down", "8x"),
        new Ratio("up, against a Jolt ray", "Probes.up", "JoltRays.down", "6x"),
        new Ratio("upav, against three Jolt rays", "Probes.upAv", "JoltRays.threeDown", "10x"),
        new Ratio(
            "down, the town as one mesh, against a Jolt ray",
            "Probes.downOnOneMesh",
            "JoltRays.down",
            ""),
        new Ratio(
            "up, the town as one mesh, against a Jolt ray",
            "Probes.upOnOneMesh",
            "JoltRays.down",
            ""),
        new Ratio("down, against a jMonkeyEngine ray", "Probes.down", "JMonkeyRays.down", ""),
        new Ratio(
            "Indexing 100,000 triangles, against Jolt", "Indexing.talus", "Indexing.jolt", "1x"),
        new Ratio(
            "Time to index ten times as many",
            "Indexing.talus",
            "Indexing.talusTenfold",
            "at most 12x"));
  }

  @Override
  public List<String> alone() {
    return List.of("Probes.upInOpenCountry", "Probes.wideUp");
  }

  @Override
  public void printOtherFigures() {
    int points = Allocation.POINTS;
    Scene scene = Scene.of(1025);
    Town town = Town.of(Town.HOUSES);
    float[] out = new float[points];
    Footing footing =
        Footing.of(out)
            .withNormals(new float[points], new float[points], new float[points])
            .withMaterials(new int[points])
            .withPlacements(new long[points]);
    Allocation.printHeader();
    for (Probe.Mode mode : Probe.Mode.values()) {
      Probe probe = Probe.primary().withMode(mode);
      Allocation.print(
          mode + ", with all outputs",
          () -> town.snapshot.ground(probe, scene.xs, scene.ys, town.zs, footing, 0, points));
    }
    Probe wide = Probe.collisionUp().withWidth(0.4);
    Allocation.print(
        "UP, 0.4 m wide", () -> town.snapshot.ground(wide, scene.xs, scene.ys, out, 0, points));
    Indexing.printMemory();
  }
}
