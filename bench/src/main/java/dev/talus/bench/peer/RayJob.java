package dev.talus.bench.peer;

import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Rays for a peer to cast, and the check of its answers against Talus's. */
public record RayJob(Scene scene, Kind kind) {
  /** Which rays are cast, and what is asked of them. */
  public enum Kind {
    /** The first hits of {@link Segments#oblique}. */
    OBLIQUE,
    /** The first hits of {@link Segments#sight}. */
    LONG,
    /** Whether {@link Segments#sight} hit anything. */
    SIGHT,
    /** The first hits of {@link Segments#down} on the town alone. */
    DOWN,
    /** The first hits of {@link Segments#threeDown} on the town alone. */
    THREE_DOWN
  }

  public Segments segments() {
    return switch (kind) {
      case OBLIQUE -> Segments.oblique(scene);
      case LONG, SIGHT -> Segments.sight(scene);
      case DOWN -> Segments.down(scene.terrain(), Heightfield.POINTS);
      case THREE_DOWN -> Segments.threeDown(scene.terrain());
    };
  }

  boolean stopsAtAnyHit() {
    return kind == Kind.SIGHT;
  }

  boolean includesTerrain() {
    return kind != Kind.DOWN && kind != Kind.THREE_DOWN;
  }

  /**
   * Fails unless a peer's hits are Talus's. The peers' coordinates are floats, so a ray at the very
   * edge of a face may differ.
   *
   * @param tolerance how many metres two hits may be apart
   * @param share the part of the rays that may differ
   */
  void requireAgreement(
      String who, Segments rays, float[] fractions, double tolerance, double share) {
    float[] ours = new float[rays.count];
    Snapshot now = scene.snapshot();
    IntPredicate agrees;
    if (stopsAtAnyHit()) {
      boolean[] blocked = new boolean[rays.count];
      now.blocked(rays.rays, blocked);
      agrees = k -> blocked[k] != Float.isNaN(fractions[k]);
    } else if (kind == Kind.DOWN) {
      // These stand in for the probe, which is the higher of the terrain and the ray's hit.
      float[] terrain = new float[rays.count];
      now.heights(rays.from[0], rays.from[1], terrain);
      now.ground(Probe.collisionDown(), rays.from[0], rays.from[1], ours);
      agrees =
          k -> {
            float hit = rays.from[2][k] + fractions[k] * rays.delta(2, k);
            return Math.abs((hit > terrain[k] ? hit : terrain[k]) - ours[k]) <= tolerance;
          };
    } else {
      Rays.Target target = includesTerrain() ? Rays.Target.BOTH : Rays.Target.TOWN;
      now.cast(rays.rays.withTarget(target), Rays.Hits.of(ours));
      agrees =
          k ->
              Float.isNaN(ours[k])
                  ? Float.isNaN(fractions[k])
                  : Math.abs(fractions[k] * rays.length(k) - ours[k]) <= tolerance;
    }
    long different = IntStream.range(0, rays.count).filter(agrees.negate()).count();
    Agreement.require(who + " on " + this, different, rays.count, share);
  }

  @Override
  public String toString() {
    return kind + " rays in " + scene;
  }
}
