package dev.talus.internal.kernel.jit;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.Supplier;

/** Knows compiled vector code by its allocating nothing. Needs the module jdk.management. */
final class AllocationWatch implements WarmUp.Watch {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** A program can switch the counters off. */
  boolean canCount() {
    return threads.isThreadAllocatedMemoryEnabled();
  }

  @Override
  public boolean hasOptimizingCompiler() {
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return vm != null
        && vm.getVMOption("UseCompiler").getValue().equals("true")
        && (vm.getVMOption("TieredCompilation").getValue().equals("false")
            || vm.getVMOption("TieredStopAtLevel").getValue().equals("4"));
  }

  @Override
  public boolean runsCompiled(Supplier<Runnable> rounds) {
    Runnable round = rounds.get();
    long before = threads.getCurrentThreadAllocatedBytes();
    round.run();
    return threads.getCurrentThreadAllocatedBytes() == before;
  }
}
