package dev.talus.internal.kernel.jit;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Knows compiled vector code by its stack, and needs only java.base.
 *
 * <p>Every vector operation ends in a method of {@code VectorSupport}, which C2 replaces with
 * instructions. Until then, a stage spends most of its time under those methods.
 */
final class StackWatch implements WarmUp.Watch {
  private static final String UNCOMPILED = "jdk.internal.vm.vector.VectorSupport";
  private static final int LOOKS = 32;
  private static final long NANOS_BETWEEN_LOOKS = 20_000;

  /** Where the JVM's description does not show that C2 is off, the warm-up runs out of patience. */
  @Override
  public boolean hasOptimizingCompiler() {
    String mode = System.getProperty("java.vm.info", "");
    return !mode.contains("interpreted mode") && !mode.contains("emulated-client");
  }

  @Override
  public boolean runsCompiled(Supplier<Runnable> rounds) {
    AtomicInteger done = new AtomicInteger();
    AtomicBoolean enough = new AtomicBoolean();
    CompletableFuture<Thread> runner = new CompletableFuture<>();
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(
            () -> {
              while (!enough.get()) {
                rounds.get().run();
                done.incrementAndGet();
              }
            },
            task -> runner.complete(Thread.ofPlatform().daemon().name("talus-stage").start(task)));
    try {
      for (int looks = 0, seen = 0; looks < LOOKS && !running.isDone(); ) {
        LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
        // A thread that has had no turn on a processor would show the same stack again.
        if (done.get() != seen) {
          if (isUncompiled(runner.join().getStackTrace())) {
            return false;
          }
          seen = done.get();
          looks++;
        }
      }
      return true;
    } finally {
      enough.set(true);
      running.join();
    }
  }

  private static boolean isUncompiled(StackTraceElement[] stack) {
    return Arrays.stream(stack).anyMatch(frame -> frame.getClassName().equals(UNCOMPILED));
  }
}
