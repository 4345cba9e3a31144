package dev.talus.bench.suite;

import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Row;
import dev.talus.bench.peer.RayJob;
import dev.talus.bench.peer.RayPeer;
import dev.talus.bench.peer.Raycaster;
import dev.talus.bench.scene.Scene;
import java.nio.FloatBuffer;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A peer's raycasts, in its fastest form. The unit is a point, which may have three rays. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and runs the set-up first.
public class PeerRaycasts extends QueryBenchmark {
  private record Key(RayPeer peer, RayJob job) {}

  private record Ready(Raycaster caster, FloatBuffer fractions) {}

  private static final Memo<Key, Ready> READY =
      new Memo<>(
          key ->
              new Ready(
                  key.peer.fastestAt(key.job), FloatBuffer.allocate(key.job.segments().count)));

  @Param("JOLT")
  public RayPeer peer;

  @Param("OBLIQUE")
  public RayJob.Kind rays;

  @Param("TERRAIN")
  public Scene scene;

  private Ready ready;

  /**
   * A row that compares a benchmark of Talus on a scene with a peer's rays there. For Talus's town
   * as one mesh, the peer keeps its fastest form of the town.
   */
  public static Row row(
      String key, String what, String talus, Scene scene, RayPeer peer, RayJob.Kind rays) {
    Scene peers = scene == Scene.MERGED ? Scene.TOWN : scene;
    String against =
        rays == RayJob.Kind.THREE_DOWN ? "three " + peer.label() + " rays" : peer.label();
    return Row.speedUp(
            String.join("-", key, scene.name(), peer.name()).toLowerCase(Locale.ROOT),
            what + " on " + scene.label() + ", against " + against,
            talus + " scene=" + scene,
            "PeerRaycasts.cast peer=%s rays=%s scene=%s".formatted(peer, rays, peers))
        .needing(peer.requirement(), scene.requirement());
  }

  @Setup
  public void open() {
    ready = READY.get(new Key(peer, new RayJob(scene, rays)));
  }

  @Benchmark
  public float[] cast() {
    float[] fractions = ready.fractions.array();
    ready.caster.cast(fractions);
    return fractions;
  }
}
