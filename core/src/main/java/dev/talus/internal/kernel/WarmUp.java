package dev.talus.internal.kernel;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Runs each vector stage on scratch data until C2 has compiled it.
 *
 * <p>Before that, a stage boxes every vector and is some fifty times slower than the scalar twin.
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

  /** Tells what the JIT has made of a stage. */
  interface Watch {
    /** Whether this JVM has a compiler that can turn the stages into vector instructions. */
    boolean hasOptimizingCompiler();

    /** Runs some calls of a stage at least once, and says whether they ran as such instructions. */
    boolean runsCompiled(Runnable round);
  }

  private WarmUp() {}

  static boolean hasOptimizingCompiler() {
    return watch().hasOptimizingCompiler();
  }

  /** Counting allocations is the surer way, as it also shows a single operation that is boxed. */
  private static Watch watch() {
    if (ModuleLayer.boot().findModule("jdk.management").isPresent()) {
      AllocationWatch allocations = new AllocationWatch();
      if (allocations.canCount()) {
        return allocations;
      }
    }
    return new StackWatch();
  }

  /** Returns the names of the stages that were not compiled in time. Needs a platform thread. */
  static List<String> run(List<Stage> stages) throws InterruptedException {
    Watch watch = watch();
    List<String> cold = new ArrayList<>(stages.stream().map(Stage::name).toList());
    long start = System.nanoTime();
    for (int round = 0;
        round < FEWEST_ROUNDS || System.nanoTime() - start < PATIENCE.toNanos();
        round++) {
      cold.clear();
      for (Stage stage : stages) {
        if (!watch.runsCompiled(() -> callRepeatedly(stage))) {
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

  private static void callRepeatedly(Stage stage) {
    for (int call = 0; call < CALLS_A_ROUND; call++) {
      // Short and long loops both, so that the compiler is surprised by neither.
      stage.call.accept(call % 32 == 0 ? MOST : Species.LANES << (call & 1));
    }
  }
}
