package dev.talus.bench.peer;

import dev.talus.bench.harness.Requirement;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Segments;
import java.util.Arrays;
import java.util.Map;

/** The libraries that raycasts and probes are compared with. */
public enum RayPeer {
  EMBREE("Embree"),
  JOLT("Jolt");

  private final String label;

  RayPeer(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public Requirement requirement() {
    return this == EMBREE ? EmbreeDriver.INSTALLED : Requirement.NONE;
  }

  /** Sets a job up in each of this peer's usual forms, checks them all, and returns the fastest. */
  public Raycaster fastestAt(RayJob job) {
    Segments rays = job.segments();
    Map<String, Raycaster> forms =
        this == EMBREE ? EmbreeRaycasts.forms(job, rays) : JoltRaycasts.forms(job, rays);
    // Jolt packs heights to within a hundredth of a cell, which moves grazing hits by more.
    boolean packed = this == JOLT && job.includesTerrain() && !job.stopsAtAnyHit();
    double tolerance = (packed ? 0.1 : 0.01) * job.scene().terrain().cell;
    double share = packed ? 0.002 : job.includesTerrain() ? 0.0005 : 0.0001;
    float[] fractions = new float[rays.count];
    forms.forEach(
        (name, form) -> {
          Arrays.fill(fractions, -1);
          form.cast(fractions);
          job.requireAgreement(label + " as " + name, rays, fractions, tolerance, share);
        });
    return Trial.fastest(label + " on " + job, forms, form -> form.cast(fractions));
  }
}
