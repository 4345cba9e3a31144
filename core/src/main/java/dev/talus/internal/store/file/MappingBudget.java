package dev.talus.internal.store.file;

/**
 * Limits the mappings that wait for the garbage collector. They take little heap, so in a large one
 * they would reach Linux's limit of 65,530 for a process, which ends the JVM, before any
 * collection. The JDK limits its direct buffers in the same way.
 */
public final class MappingBudget {
  static final MappingBudget PROCESS = new MappingBudget(4096, System::gc);

  private final int limit;
  private final Runnable collect;

  /** How many more there are than at their fewest since the last collection that this asked for. */
  private int surplus;

  public MappingBudget(int limit, Runnable collect) {
    this.limit = limit;
    this.collect = collect;
  }

  public void mapped() {
    if (reachesLimit()) {
      collect.run();
    }
  }

  private synchronized boolean reachesLimit() {
    surplus = (surplus + 1) % limit;
    return surplus == 0;
  }

  public synchronized void unmapped() {
    surplus = Math.max(0, surplus - 1);
  }
}
