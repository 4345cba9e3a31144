package dev.talus.bench.suite.sweep;

import static dev.talus.bench.scene.ShapeJob.SHAPES;

import dev.talus.Contacts;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.peer.JoltShapes;
import dev.talus.bench.peer.Raycaster;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.scene.ShapeJob;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Sweeps and contacts in the town. Like Jolt, Talus works out the point and the normal. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the set-up first.
public class Sweeps extends QueryBenchmark {
  private static final int CONTACTS_A_SHAPE = 4;
  private static final Memo<ShapeJob, Raycaster> JOLT = new Memo<>(JoltShapes::fastestAt);

  @Param("SHORT_SPHERES")
  public ShapeJob job;

  private Snapshot town;
  private Shape shape;
  private Segments paths;
  private Vectors centres;
  private Rays.Hits hits;
  private Contacts contacts;

  @Setup
  public void open() {
    town = Scene.TOWN.snapshot();
    shape = job.shape();
    paths = job.paths();
    centres = Vectors.of(paths.from[0], paths.from[1], paths.from[2]);
    double[][] p = new double[3][CONTACTS_A_SHAPE * SHAPES];
    float[][] n = new float[3][CONTACTS_A_SHAPE * SHAPES];
    hits =
        Rays.Hits.of(out)
            .withPoints(Vectors.of(p[0], p[1], p[2]))
            .withContactNormals(Vectors.of(n[0], n[1], n[2]));
    contacts =
        Contacts.of(CONTACTS_A_SHAPE, new int[SHAPES], out)
            .withPoints(Vectors.of(p[0], p[1], p[2]))
            .withNormals(Vectors.of(n[0], n[1], n[2]));
  }

  @Benchmark
  @OperationsPerInvocation(SHAPES)
  public float[] talus() {
    run(SHAPES);
    return out;
  }

  void run(int count) {
    if (job == ShapeJob.CONTACTS) {
      town.contacts(shape, centres, contacts, 0, count);
    } else {
      town.sweep(shape, paths.rays, hits, 0, count);
    }
  }

  @Benchmark
  @OperationsPerInvocation(SHAPES)
  public float[] nearest() {
    town.nearest(paths.rays, hits, 0, SHAPES);
    return out;
  }

  /** The first warm-up call sets Jolt up, so that Talus can be timed without it. */
  @Benchmark
  @OperationsPerInvocation(SHAPES)
  public float[] jolt() {
    JOLT.get(job).cast(out);
    return out;
  }
}
