package dev.talus.internal.kernel;

import dev.talus.internal.kernel.jit.WarmUp;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Chooses the kernels: the scalar twin at first, and the vector kernels once they are warm. */
public final class Dispatch {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static final CompletableFuture<Kernels> WARM = new CompletableFuture<>();

  /**
   * The JIT has one queue, and the vector stages take over a second of it. The scalar twin answers
   * meanwhile, so it gets this long to be compiled first, unless someone is waiting.
   */
  private static final long HEAD_START_MS = 500;

  private static final CountDownLatch AWAITED = new CountDownLatch(1);

  private static volatile Kernels current = Kernels.SCALAR;

  private Dispatch() {}

  /**
   * The kernels for a batch that starts now. The first call starts the warm-up in the background.
   */
  public static Kernels forBatch() {
    if (!STARTED.get()) {
      start();
    }
    return current;
  }

  /** Waits until the choice is final. */
  public static Kernels warmUp() {
    AWAITED.countDown();
    start();
    return WARM.join();
  }

  private static Kernels bestAvailable() {
    try {
      Class.forName("jdk.incubator.vector.Vector", false, Dispatch.class.getClassLoader());
      return WarmUp.hasOptimizingCompiler()
          ? Kernels.vector()
          : giveUp("this JVM runs without the C2 compiler");
    } catch (ClassNotFoundException _) {
      return giveUp("the JVM was started without --add-modules=jdk.incubator.vector");
    } catch (RuntimeException | LinkageError e) {
      return giveUp("the vector kernels cannot be loaded (" + e + ")");
    }
  }

  private static void start() {
    if (STARTED.compareAndSet(false, true)) {
      Thread.ofPlatform().daemon().name("talus-warm-up").start(Dispatch::warm);
    }
  }

  private static void warm() {
    try {
      var _ = AWAITED.await(HEAD_START_MS, TimeUnit.MILLISECONDS);
      Kernels kernels = bestAvailable();
      List<String> cold =
          kernels.isScalar() ? List.of() : WarmUp.run(kernels.warmUpStages(), Species.LANES);
      current =
          cold.isEmpty() ? kernels : giveUp("this JVM made no vector instructions of " + cold);
    } catch (InterruptedException | RuntimeException | LinkageError e) {
      giveUp("the vector kernels failed to warm up (" + e + ")");
    } finally {
      WARM.complete(current);
    }
  }

  private static Kernels giveUp(String reason) {
    System.getLogger("dev.talus")
        .log(
            System.Logger.Level.WARNING,
            "Talus uses its scalar kernels, which give the same answers more slowly: " + reason);
    return Kernels.SCALAR;
  }
}
