package dev.talus.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.GridSpec;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Runs each vector stage on scratch data until C2 has compiled it.
 *
 * <p>Before that, a stage boxes every vector and is some fifty times slower than the scalar twin.
 * After it, a stage allocates nothing, which is how this class can tell.
 */
final class WarmUp {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int CALLS_A_ROUND = 200;

  private WarmUp() {}

  /** Whether this JVM has a compiler that can turn the stages into vector instructions. */
  static boolean hasOptimizingCompiler() {
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return vm != null
        && vm.getVMOption("UseCompiler").getValue().equals("true")
        && (vm.getVMOption("TieredCompilation").getValue().equals("false")
            || vm.getVMOption("TieredStopAtLevel").getValue().equals("4"));
  }

  /** Returns whether every stage was compiled in time. Needs a platform thread. */
  static boolean run() throws InterruptedException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<IntConsumer> stages = stages();
    long start = System.nanoTime();
    while (threads.isThreadAllocatedMemoryEnabled()
        && System.nanoTime() - start < PATIENCE.toNanos()) {
      boolean warm = true;
      for (IntConsumer stage : stages) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int call = 0; call < CALLS_A_ROUND; call++) {
          // Short and long loops both, so that the compiler is surprised by neither.
          stage.accept(call % 32 == 0 ? Block.POINTS : Species.LANES << (call & 1));
        }
        warm &= threads.getCurrentThreadAllocatedBytes() == before;
      }
      if (warm) {
        return true;
      }
      // Leaves the processor to the compiler and the application.
      Thread.sleep(5);
    }
    return false;
  }

  private static List<IntConsumer> stages() {
    GridAxis side = new GridAxis(0, 2, 0, 1);
    Geometry geometry = new Geometry(new GridSpec(side, side, GridSpec.MAIN, false, 0));
    Block b = new Block();
    Strip strip = new Strip();
    float[] out = b.heights;
    // Out of order, so that the searches take every branch.
    float[] jumble = new float[Pack.MAX_LANES];
    for (int n = 0; n < jumble.length; n++) {
      jumble[n] = n % 2 * 2 - n % 3;
    }
    BoxLine line = new BoxLine();
    double[] flights = new Flights().fields;
    long[] changes = new long[Flights.LANES];
    return List.of(
        _ -> VectorBoxes.test(line, out, 0),
        n -> VectorFlights.leave(flights, rays(n)),
        n -> VectorFlights.advance(flights, rays(n)),
        n -> VectorFlights.locate(flights, Flights.V, rays(n), 1, changes),
        n -> VectorFlights.resize(flights, rays(n), changes, changes),
        n -> LocateStage.widen(out, 0, n, b.positions),
        n -> LocateStage.divide(geometry.x, b.positions, 0, n, b.roundedX, b.fractionX),
        n -> LocateStage.multiply(geometry.x, b.positions, 0, n, b.roundedX, b.fractionX),
        n -> LocateStage.multiply(geometry.y, out, 0, n, b.roundedY, b.fractionY),
        n -> LocateStage.addresses(geometry, b, n),
        n -> TriangleStage.heights(geometry, b, n, out, 0),
        n -> LatticeStage.heights(strip, n, 0, 0, 0, out, 0),
        n -> VectorFaces.INSTANCE.cross(b.roundedX, 0, 1, n, 0, 0, 1, 0, out, 0),
        n -> VectorFaces.INSTANCE.highest(jumble, jumble, Math.min(n, jumble.length), -n % 3, 3),
        n -> VectorFaces.INSTANCE.lowest(jumble, Math.min(n, jumble.length), -n % 3),
        n -> VectorFaces.INSTANCE.graze(b.roundedX, 0, 1, n, 0, 0, 1, 0),
        n -> TriangleStage.rises(geometry, b, n),
        n -> TriangleStage.normals(geometry, b, n, out, out, out, 0));
  }

  /** Few and many, and not always whole vectors. */
  private static int rays(int points) {
    return VectorFlights.COMPILES ? points % 67 : 0;
  }
}
