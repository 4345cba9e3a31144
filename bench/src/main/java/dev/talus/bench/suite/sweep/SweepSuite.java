package dev.talus.bench.suite.sweep;

import dev.talus.Hit;
import dev.talus.Probe;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.bench.harness.Allocation;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.ShapeJob;
import java.util.List;
import java.util.Locale;

/** Sweeps, contacts and the nearest surface. */
public final class SweepSuite implements Suite {
  @Override
  public String name() {
    return "sweeps";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        row(ShapeJob.SHORT_SPHERES, "Sphere sweeps of 0.2 m").atLeast(5),
        row(ShapeJob.LONG_SPHERES, "Sphere sweeps of 20 m").atLeast(5),
        row(ShapeJob.SHORT_CAPSULES, "Capsule sweeps of 0.2 m").atLeast(5),
        row(ShapeJob.LONG_CAPSULES, "Capsule sweeps of 20 m").atLeast(5),
        row(ShapeJob.SHORT_BOXES, "Box sweeps of 0.2 m").atLeast(2),
        row(ShapeJob.LONG_BOXES, "Box sweeps of 20 m").atLeast(2),
        row(ShapeJob.CONTACTS, "Capsule contacts").atLeast(5),
        Row.time("nearest", "The nearest surface within 20 m", "Sweeps.nearest job=LONG_SPHERES"));
  }

  private static Row row(ShapeJob job, String what) {
    return Row.speedUp(
        job.name().toLowerCase(Locale.ROOT).replace('_', '-'),
        what + " in the town, against Jolt",
        "Sweeps.talus job=" + job,
        "Sweeps.jolt job=" + job);
  }

  @Override
  public void printOtherFigures(Targets targets) {
    Allocation table = new Allocation(targets);
    printBatch(table, "`sweep` of capsules", ShapeJob.LONG_CAPSULES);
    printBatch(table, "`sweep` of boxes", ShapeJob.SHORT_BOXES);
    printBatch(table, "`contacts`", ShapeJob.CONTACTS);
    Snapshot town = Scene.TOWN.snapshot();
    Shape ball = Shape.sphere(0.2);
    Probe probe = Probe.collisionUp();
    Hit hit = new Hit();
    table.print(
        "`sweep`, `cast`, `nearest` and `ground` with a `Hit`",
        () -> {
          town.sweep(ball, 502, 502, 200, 0, 0, -1, 300, hit);
          town.cast(hit.x(), hit.y(), hit.z(), 1, 1, 9, 300, hit);
          town.nearest(502, 502, town.height(502, 502) + 1, 20, hit);
          town.ground(probe, 502, 502, 0, hit);
        });
  }

  private static void printBatch(Allocation table, String name, ShapeJob job) {
    Sweeps sweeps = new Sweeps();
    sweeps.job = job;
    sweeps.open();
    table.print(name, () -> sweeps.run(Allocation.POINTS));
  }
}
