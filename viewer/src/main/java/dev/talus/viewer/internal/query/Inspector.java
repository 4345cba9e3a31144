package dev.talus.viewer.internal.query;

import dev.talus.Hit;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is under the mouse, and what the probes find there. */
public final class Inspector {
  private record Finding(String mode, double z, @Nullable Named placement) {}

  private record Spot(
      List<Double> point,
      List<Double> normal,
      int material,
      @Nullable Map<String, Object> placement) {}

  private Inspector() {}

  /** The first hit of a ray, or null. */
  public static Reply pick(Snapshot now, Request request) {
    double[] from = request.vector("from");
    double[] along = request.vector("along");
    Hit hit = new Hit();
    hit.setTarget(request.flag("terrainOnly") ? Rays.Target.TERRAIN : Rays.Target.BOTH);
    if (!now.cast(
        from[0], from[1], from[2], along[0], along[1], along[2], Double.POSITIVE_INFINITY, hit)) {
      return Reply.json(null);
    }
    return Reply.json(
        new Spot(
            List.of(hit.x(), hit.y(), hit.z()),
            List.of(
                (double) hit.contactNormalX(),
                (double) hit.contactNormalY(),
                (double) hit.contactNormalZ()),
            hit.material(),
            describe(now, hit.placement())));
  }

  /** A placement's facts, or null if it has gone. */
  public static Reply placement(Snapshot now, Request request) {
    return Reply.json(describe(now, request.whole("id")));
  }

  private static @Nullable Map<String, Object> describe(Snapshot now, long id) {
    Placement placement = now.placement(id).orElse(null);
    if (placement == null) {
      return null;
    }
    return Map.of(
        "id", id,
        "name", placement.name(),
        "at", List.of(placement.x(), placement.y(), placement.z()),
        "turn", placement.turn(),
        "collision", placement.collision(),
        "layers", placement.layers(),
        "triangles", placement.mesh().triangleCount());
  }

  /** The answers of the five probes at a point, with the lengths that the world stores. */
  public static Reply probe(Snapshot now, Request request) {
    double[] at = request.vector("at");
    Probe lengths = now.defaultProbe();
    Hit hit = new Hit();
    List<Finding> findings = new ArrayList<>();
    for (Probe.Mode mode : Probe.Mode.values()) {
      now.ground(lengths.withMode(mode), at[0], at[1], at[2], hit);
      findings.add(
          new Finding(
              mode.name().toLowerCase(Locale.ROOT), hit.z(), Named.of(now, hit.placement())));
    }
    return Reply.json(findings);
  }
}
