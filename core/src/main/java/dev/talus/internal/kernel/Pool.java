package dev.talus.internal.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Scratch space for batches. Unlike a thread-local, it costs a new virtual thread nothing. */
public final class Pool<T extends Pool.Item> {
  private static final VarHandle BORROWED = borrowedHandle();

  private final AtomicReferenceArray<T> items =
      new AtomicReferenceArray<>(
          Math.max(256, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8));
  private final Supplier<T> maker;

  /** Closing an item gives it back. */
  public abstract static class Item implements AutoCloseable {
    @SuppressWarnings("UnusedVariable") // Used through BORROWED.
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

  /** Each thread starts looking at its own place, so it mostly gets the item that it had before. */
  public T borrow() {
    int start = (int) Thread.currentThread().threadId();
    for (int n = 0; n < items.length(); n++) {
      int place = (start + n) & (items.length() - 1);
      T item = items.get(place);
      if (item == null) {
        T made = maker.get();
        items.compareAndSet(place, null, made);
        return made;
      }
      if (BORROWED.compareAndSet(item, false, true)) {
        return item;
      }
    }
    return maker.get();
  }

  public long sum(ToLongFunction<T> figure) {
    long sum = 0;
    for (int place = 0; place < items.length(); place++) {
      T item = items.get(place);
      sum += item == null ? 0 : figure.applyAsLong(item);
    }
    return sum;
  }
}
