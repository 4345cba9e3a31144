package dev.talus.internal.kernel;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Chooses the kernels: the scalar twin at first, and the vector kernels once they are warm. */
public final class Dispatch {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static final CompletableFuture<Kernels> CHOSEN = new CompletableFuture<>();

  private static volatile Kernels current = ScalarKernels.INSTANCE;

  private Dispatch() {}

  /**
   * The kernels for a batch that starts now. The first call starts the warm-up in the background.
   */
  public static Kernels forBatch() {
    Kernels kernels = current;
    if (kernels == ScalarKernels.INSTANCE && !STARTED.get()) {
      start();
    }
    return kernels;
  }

  public static Kernels current() {
    return current;
  }

  /** Waits until the choice is final. */
  public static Kernels warmUp() {
    start();
    return CHOSEN.join();
  }

  public static Kernels scalar() {
    return ScalarKernels.INSTANCE;
  }

  /** How many points the vector kernels have answered, by which a test can tell that they ran. */
  public static long vectorPoints() {
    return Block.answeredByAll();
  }

  private static void start() {
    if (STARTED.compareAndSet(false, true)) {
      Thread.ofPlatform().daemon().name("talus-warm-up").start(Dispatch::choose);
    }
  }

  private static void choose() {
    try {
      if (!hasVectorModule()) {
        stayScalar("the JVM was started without --add-modules=jdk.incubator.vector");
      } else if (!WarmUp.hasOptimizingCompiler()) {
        stayScalar("this JVM runs without the C2 compiler");
      } else if (!WarmUp.run()) {
        stayScalar("this JVM did not compile the kernels to vector instructions");
      } else {
        current = new VectorKernels();
      }
    } catch (InterruptedException | RuntimeException | LinkageError e) {
      stayScalar("the vector kernels failed to start (" + e + ")");
    } finally {
      CHOSEN.complete(current);
    }
  }

  private static boolean hasVectorModule() {
    try {
      Class.forName("jdk.incubator.vector.Vector", false, Dispatch.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException _) {
      return false;
    }
  }

  private static void stayScalar(String reason) {
    System.getLogger("dev.talus")
        .log(
            System.Logger.Level.WARNING,
            "Talus uses its scalar kernels, which give the same answers more slowly: " + reason);
  }
}
