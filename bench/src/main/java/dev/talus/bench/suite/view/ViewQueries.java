package dev.talus.bench.suite.view;

import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The standard points and rays in an engine's layout. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the set-up first.
public class ViewQueries extends QueryBenchmark {
  private static final int SMALL_BATCH = 16;

  @Param("ARRAY")
  public Layout layout;

  private final Heightfield terrain = Heightfield.standard();
  private final Snapshot town = Scene.TOWN.snapshot();
  private final Snapshot country = Scene.OPEN_COUNTRY.snapshot();
  private final Rays.Hits hits = Rays.Hits.of(out);
  private Vectors positions;
  private Vectors normals;
  private Rays oblique;

  @Setup
  public void open() {
    positions = layout.of(terrain.xs, terrain.ys, out);
    normals = layout.of(out, out, out);
    Segments rays = Segments.oblique(Scene.TERRAIN);
    oblique = Rays.between(layout.of(rays.from), layout.of(rays.to));
    terrain.requireAgreement("the view", heights());
  }

  @Benchmark
  public float[] heights() {
    terrain.snapshot.heights(positions, out);
    return out;
  }

  @Benchmark
  public float[] smallBatches() {
    for (int from = 0; from < POINTS; from += SMALL_BATCH) {
      terrain.snapshot.heights(positions, out, from, SMALL_BATCH);
    }
    return out;
  }

  @Benchmark
  public Vectors normals() {
    terrain.snapshot.normals(positions, normals);
    return normals;
  }

  @Benchmark
  public float[] probes() {
    town.ground(Probe.collisionDown(), positions, out);
    return out;
  }

  @Benchmark
  public float[] country() {
    country.ground(Probe.collisionUp(), positions, out);
    return out;
  }

  @Benchmark
  public float[] rays() {
    terrain.snapshot.cast(oblique, hits);
    return out;
  }
}
