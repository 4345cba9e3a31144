package dev.talus.internal.kernel.jit;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Runs each vector stage on scratch data until C2 has compiled it.
 *
 * <p>Before that, a stage boxes every vector and is some fifty times slower than the scalar twin.
 */
public final class WarmUp {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** However slow the machine, a stage gets several times the calls after which C2 takes it up. */
  private static final int FEWEST_ROUNDS = 700;

  /** A vector implementation of some kernels. */
  public interface Stages {
    /** One for each method that uses vectors, on scratch data that takes all its branches. */
    List<Stage> warmUpStages();
  }

  /** Tells what the JIT has made of a stage. */
  interface Watch {
    /** Whether this JVM has a compiler that can turn the stages into vector instructions. */
    boolean hasOptimizingCompiler();

    /** Runs at least one round of a stage, and says whether it ran as such instructions. */
    boolean runsCompiled(Supplier<Runnable> rounds);
  }

  private WarmUp() {}

  public static boolean hasOptimizingCompiler() {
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

  /**
   * Returns the names of the stages that were not compiled in time. Needs a platform thread.
   *
   * @param lanes how many floats a vector holds
   */
  public static List<String> run(List<Stage> stages, int lanes) throws InterruptedException {
    Watch watch = watch();
    Predicate<Stage> isCold = stage -> !watch.runsCompiled(() -> stage.newRound(lanes));
    List<Stage> cold = stages;
    long start = System.nanoTime();
    for (int round = 0;
        round < FEWEST_ROUNDS || System.nanoTime() - start < PATIENCE.toNanos();
        round++) {
      cold = cold.stream().filter(isCold).toList();
      if (cold.isEmpty()) {
        // Loading a class can have the JIT throw away what it compiled earlier.
        cold = stages.stream().filter(isCold).toList();
      }
      if (cold.isEmpty()) {
        break;
      }
      // Leaves the processor to the compiler and the application.
      Thread.sleep(5);
    }
    return cold.stream().map(Stage::name).toList();
  }
}
