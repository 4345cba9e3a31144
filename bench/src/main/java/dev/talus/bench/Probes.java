package dev.talus.bench;

import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Each mode on the standard town. Unlike the peers' rays, these answer for the terrain too. */
public class Probes extends SceneBenchmark {
  private static final Probe WIDE = Probe.collisionUp().withWidth(0.4);

  /** The same ground with one house in each far corner, so that the points are amid a town. */
  private static final Snapshot OPEN_COUNTRY = openCountry();

  private static final Snapshot ONE_MESH =
      World.openReadOnly(Town.of(Town.HOUSES).asOneMesh()).snapshot();

  private final Town town = Town.of(Town.HOUSES);

  private static Snapshot openCountry() {
    Placement house = Placement.of(House.mesh());
    Path directory =
        Scene.of(1025)
            .worldWith(
                edit -> {
                  edit.place(house.at(-100, -100, 0));
                  edit.place(house.at(1200, 1200, 0));
                });
    return World.openReadOnly(directory).snapshot();
  }

  @Setup
  public void open() {
    load(1025);
  }

  private float[] probe(Snapshot snapshot, Probe probe) {
    snapshot.ground(probe, scene.xs, scene.ys, town.zs, out);
    return out;
  }

  @Benchmark
  public float[] down() {
    return probe(town.snapshot, Probe.collisionDown());
  }

  @Benchmark
  public float[] near() {
    return probe(town.snapshot, Probe.near());
  }

  @Benchmark
  public float[] up() {
    return probe(town.snapshot, Probe.collisionUp());
  }

  @Benchmark
  public float[] upAv() {
    return probe(town.snapshot, Probe.collisionUpAv());
  }

  @Benchmark
  public float[] wideUp() {
    return probe(town.snapshot, WIDE);
  }

  @Benchmark
  public float[] upInOpenCountry() {
    return probe(OPEN_COUNTRY, Probe.collisionUp());
  }

  @Benchmark
  public float[] downOnOneMesh() {
    return probe(ONE_MESH, Probe.collisionDown());
  }

  @Benchmark
  public float[] upOnOneMesh() {
    return probe(ONE_MESH, Probe.collisionUp());
  }
}
