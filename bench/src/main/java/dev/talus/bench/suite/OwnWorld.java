package dev.talus.bench.suite;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.bench.scene.Heightfield;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Each kind of query at random points of the written part of a user's world, which is only read.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Heightfield.POINTS)
public class OwnWorld {
  /** The system property with the world's directory. */
  public static final String PROPERTY = "world";

  private static final int POINTS = Heightfield.POINTS;
  private static final Snapshot NOW =
      World.openReadOnly(Path.of(System.getProperty(PROPERTY, "."))).snapshot();

  private final double[] xs = new double[POINTS];
  private final double[] ys = new double[POINTS];
  private final double[] above = new double[POINTS];
  private final float[] zs = new float[POINTS];
  private final double[] dxs = new double[POINTS];
  private final double[] dys = new double[POINTS];
  private final double[] dzs = new double[POINTS];
  private final float[] out = new float[POINTS];
  private final Rays oblique = Rays.of(xs, ys, above, dxs, dys, dzs).withRange(300);
  private final Rays.Hits hits = Rays.Hits.of(out);
  private final Walker.Bodies bodies = Walker.Bodies.of(xs, ys, zs);

  @Setup
  public void scatter() {
    World.warmUp();
    Grid grid = NOW.grid();
    Area area = NOW.writtenArea().orElse(grid.area());
    SplittableRandom random = new SplittableRandom(1);
    for (int k = 0; k < POINTS; k++) {
      xs[k] = grid.x(area.i()) + grid.stepX() * random.nextDouble() * (area.columns() - 1);
      ys[k] = grid.y(area.j()) + grid.stepY() * random.nextDouble() * (area.rows() - 1);
      zs[k] = NOW.height(xs[k], ys[k]);
      above[k] = zs[k] + 40;
      double heading = random.nextDouble(Math.TAU);
      dxs[k] = 0.05 * Math.cos(heading);
      dys[k] = 0.05 * Math.sin(heading);
      dzs[k] = -0.05 * Math.tan(Math.toRadians(random.nextDouble(10, 45)));
    }
  }

  @Benchmark
  public float[] heights() {
    NOW.heights(xs, ys, out);
    return out;
  }

  private float[] probe(Probe probe) {
    NOW.ground(probe, xs, ys, zs, out);
    return out;
  }

  @Benchmark
  public float[] down() {
    return probe(Probe.collisionDown());
  }

  @Benchmark
  public float[] up() {
    return probe(Probe.collisionUp());
  }

  @Benchmark
  public float[] upAv() {
    return probe(Probe.collisionUpAv());
  }

  @Benchmark
  public float[] near() {
    return probe(Probe.near());
  }

  @Benchmark
  public float[] rays() {
    NOW.cast(oblique, hits);
    return out;
  }

  @Benchmark
  public float[] walk() {
    NOW.walk(Walker.standard(), bodies, dxs, dys);
    return zs;
  }
}
