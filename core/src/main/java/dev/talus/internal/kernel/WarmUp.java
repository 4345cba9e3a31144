package dev.talus.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import dev.talus.Fold;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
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
          stage.accept(call % 32 == 0 ? PointBlock.POINTS : Species.LANES << (call & 1));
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
    PageGrid grid = new PageGrid(side, side, Fold.MAIN, false, 0);
    PointBlock b = new PointBlock();
    LatticeStrip strip = new LatticeStrip();
    float[] out = b.heights;
    // Out of order, so that the searches take every branch.
    float[] jumble = new float[FacePack.MAX_LANES];
    for (int n = 0; n < jumble.length; n++) {
      jumble[n] = n % 2 * 2 - n % 3;
    }
    BoxKernels boxes = new VectorBoxes();
    BoxQuery line = new BoxQuery();
    double[] packet = new RayPacket().fields;
    long[] changes = new long[RayPacket.LANES];
    return List.of(
        _ -> boxes.test(line, out, 0),
        n -> VectorRays.leave(packet, rays(n)),
        n -> VectorRays.advance(packet, rays(n)),
        n -> VectorRays.locate(packet, RayPacket.V, rays(n), 1, changes),
        n -> VectorRays.resize(packet, rays(n), changes, changes),
        n -> LocateStage.widen(out, 0, n, b.positions),
        n -> LocateStage.divide(grid.x(), b.positions, 0, n, b.roundedX, b.fractionX),
        n -> LocateStage.multiply(grid.x(), b.positions, 0, n, b.roundedX, b.fractionX),
        n -> LocateStage.multiply(grid.y(), out, 0, n, b.roundedY, b.fractionY),
        n -> LocateStage.addresses(grid, b, n),
        n -> TriangleStage.heights(grid, b, n, out, 0),
        n -> LatticeStage.heights(strip, n, 0, 0, 0, out, 0),
        n -> VectorFaces.INSTANCE.cross(b.roundedX, 0, 1, n, 0, 0, 1, 0, out, 0),
        n -> VectorFaces.INSTANCE.highest(jumble, jumble, Math.min(n, jumble.length), -n % 3, 3),
        n -> VectorFaces.INSTANCE.lowest(jumble, Math.min(n, jumble.length), -n % 3),
        n -> VectorFaces.INSTANCE.graze(b.roundedX, 0, 1, n, 0, 0, 1, 0),
        n -> TriangleStage.rises(grid, b, n),
        n -> TriangleStage.normals(grid, b, n, out, out, out, 0));
  }

  /** Few and many, and not always whole vectors. */
  private static int rays(int points) {
    return VectorRays.COMPILES ? points % 67 : 0;
  }
}
