package dev.talus.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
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

  /** However slow the machine, a stage gets several times the calls after which C2 takes it up. */
  private static final int FEWEST_ROUNDS = 400;

  /** The largest count that a stage is given. */
  static final int MOST = 512;

  /** A vector implementation of some kernels. */
  interface Stages {
    /** One for each method that uses vectors, on scratch data that takes all its branches. */
    List<Stage> warmUpStages();
  }

  /** {@code call} is given a count of lanes: whole vectors of floats, up to {@link #MOST}. */
  record Stage(String name, IntConsumer call) {}

  private WarmUp() {}

  /** Whether this JVM has a compiler that can turn the stages into vector instructions. */
  static boolean hasOptimizingCompiler() {
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return vm != null
        && vm.getVMOption("UseCompiler").getValue().equals("true")
        && (vm.getVMOption("TieredCompilation").getValue().equals("false")
            || vm.getVMOption("TieredStopAtLevel").getValue().equals("4"));
  }

  /** Returns the names of the stages that were not compiled in time. Needs a platform thread. */
  static List<String> run(List<Stage> stages) throws InterruptedException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<String> cold = new ArrayList<>(stages.stream().map(Stage::name).toList());
    long start = System.nanoTime();
    for (int round = 0;
        threads.isThreadAllocatedMemoryEnabled()
            && (round < FEWEST_ROUNDS || System.nanoTime() - start < PATIENCE.toNanos());
        round++) {
      cold.clear();
      for (Stage stage : stages) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int call = 0; call < CALLS_A_ROUND; call++) {
          // Short and long loops both, so that the compiler is surprised by neither.
          stage.call.accept(call % 32 == 0 ? MOST : Species.LANES << (call & 1));
        }
        if (threads.getCurrentThreadAllocatedBytes() != before) {
          cold.add(stage.name);
        }
      }
      if (cold.isEmpty()) {
        break;
      }
      // Leaves the processor to the compiler and the application.
      Thread.sleep(5);
    }
    return cold;
  }
}
