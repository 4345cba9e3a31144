package dev.talus.internal.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Scratch space for queries. An item is made only when all the others are in use, so memory follows
 * the queries that run at once, however many threads there are.
 */
public final class Pool<T extends Pool.Item> {
  private static final VarHandle BORROWED = borrowedHandle();

  /** Items beyond these come from a burst of threads, and the collector may take them when idle. */
  private static final int KEPT = 4 * Runtime.getRuntime().availableProcessors();

  private static final int HINTS = 256;

  private final Supplier<T> maker;
  private final List<T> kept = new ArrayList<>();

  /** Replaced, never changed, so that a borrower needs no lock. */
  private volatile WeakReference<?>[] items = {};

  /** Where each thread last found an item, which is then still in its core's cache. */
  private final int[] hints = new int[HINTS];

  /** Closing an item gives it back. */
  public abstract static class Item implements AutoCloseable {
    private boolean borrowed = true;

    @Override
    public void close() {
      BORROWED.setRelease(this, false);
    }
  }

  public Pool(Supplier<T> maker) {
    this.maker = maker;
  }

  private static VarHandle borrowedHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Item.class, "borrowed", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Pool.Item.borrowed", e);
    }
  }

  public T borrow() {
    int thread = (int) Thread.currentThread().threadId() & (HINTS - 1);
    WeakReference<?>[] known = items;
    T item = hints[thread] < known.length ? take(known[hints[thread]]) : null;
    return item != null ? item : search(known, thread);
  }

  private T search(WeakReference<?>[] known, int thread) {
    for (int place = 0; place < known.length; place++) {
      T item = take(known[place]);
      if (item != null) {
        hints[thread] = place;
        return item;
      }
    }
    return add(maker.get());
  }

  @SuppressWarnings("unchecked") // Only add() makes the references.
  private @Nullable T take(WeakReference<?> reference) {
    Item item = (Item) reference.get();
    boolean free = item != null && !item.borrowed && BORROWED.compareAndSet(item, false, true);
    return free ? (T) item : null;
  }

  private synchronized T add(T item) {
    if (kept.size() < KEPT) {
      kept.add(item);
    }
    List<WeakReference<?>> alive = new ArrayList<>(Arrays.asList(items));
    alive.removeIf(reference -> reference.refersTo(null));
    alive.add(new WeakReference<>(item));
    items = alive.toArray(WeakReference<?>[]::new);
    return item;
  }

  /** Adds up a figure of the items that are kept for good. */
  public synchronized long sum(ToLongFunction<T> figure) {
    return kept.stream().mapToLong(figure).sum();
  }
}
