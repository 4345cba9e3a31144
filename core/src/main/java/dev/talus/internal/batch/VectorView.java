package dev.talus.internal.batch;

import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A caller's vectors or quaternions, as columns in Talus's axes. They share one segment, if any.
 */
public final class VectorView {
  public final Column x;
  public final Column y;
  public final Column z;

  /** Null if only the columns can get at the numbers. */
  public final @Nullable Interleaved interleaved;

  private final @Nullable Column w;
  private final boolean yUp;
  private final int size;
  private final @Nullable MemorySegment memory;

  private VectorView(Column x, Column y, Column z, @Nullable Column w, boolean yUp) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    this.yUp = yUp;
    size = Math.min(x.size, Math.min(y.size, z.size));
    memory = x.memory;
    interleaved = Interleaved.of(x, yUp);
  }

  /** Of three or four parallel arrays. */
  public static VectorView parallel(float[]... arrays) {
    return of(arrays.length, part -> Column.of(arrays[part], 0, 1));
  }

  public static VectorView parallel(double[]... arrays) {
    return of(arrays.length, part -> Column.of(arrays[part], 0, 1));
  }

  public static VectorView interleaved(float[] data, int first, int stride) {
    int parts = parts(first, stride, 1, "floats");
    return of(parts, part -> Column.of(data, (long) first + part, stride));
  }

  public static VectorView interleaved(double[] data, int first, int stride) {
    int parts = parts(first, stride, 1, "doubles");
    return of(parts, part -> Column.of(data, (long) first + part, stride));
  }

  /** Of numbers that take so many bytes each. The first place and the stride count bytes. */
  public static VectorView interleaved(MemorySegment data, int bytes, long first, int stride) {
    int parts = parts(first, stride, bytes, "bytes");
    long start = Math.min(first, data.byteSize());
    return of(parts, part -> Column.of(data, bytes, start + (long) part * bytes, stride));
  }

  /** Checks a layout, and returns how many numbers each vector has room for, or four if more. */
  public static int parts(long first, int stride, int width, String unit) {
    if (first < 0) {
      throw new IllegalArgumentException("the first vector cannot start at " + first);
    }
    if (stride < 3 * width) {
      throw new IllegalArgumentException(
          "a vector takes %d %s, so the stride cannot be %d".formatted(3 * width, unit, stride));
    }
    return Math.min(4, stride / width);
  }

  private static VectorView of(int parts, IntFunction<Column> column) {
    Column w = parts > 3 ? column.apply(3) : null;
    return new VectorView(column.apply(0), column.apply(1), column.apply(2), w, false);
  }

  /** The same numbers, taken as (x, z, -y). */
  public VectorView yUp() {
    return yUp ? this : new VectorView(x, z.negated(), y, w, true);
  }

  public int size() {
    return size;
  }

  /** The length of the longest of parallel arrays, and otherwise the size. */
  public int longest() {
    return x.isParallel() ? Math.max(x.size, Math.max(y.size, z.size)) : size;
  }

  /** The fourth number of each, which makes it a quaternion. */
  public Column w() {
    if (w == null) {
      throw new IllegalArgumentException(
          "a quaternion is four numbers, and these vectors have room for only three");
    }
    return w;
  }

  /** How many whole quaternions there are. */
  public int quaternions() {
    return Math.min(size, w().size);
  }

  /** Returns this, unless its memory is read-only. */
  public VectorView writable() {
    if (memory != null && memory.isReadOnly()) {
      throw new IllegalArgumentException("results cannot go into vectors in read-only memory");
    }
    return this;
  }

  /** Throws unless this thread may use the memory now. Null is an output that nobody asked for. */
  public static void requireAccess(@Nullable VectorView view) {
    if (view != null && view.memory != null) {
      requireAccess(view.memory);
    }
  }

  private static void requireAccess(MemorySegment memory) {
    if (!memory.scope().isAlive()) {
      throw new IllegalStateException("the vectors' memory is closed");
    }
    if (!memory.isAccessibleBy(Thread.currentThread())) {
      throw new WrongThreadException("the vectors' memory is confined to another thread");
    }
  }

  public void set(int k, double atX, double atY, double atZ) {
    x.set(k, atX);
    y.set(k, atY);
    z.set(k, atZ);
  }

  /** A normal has a float's precision wherever it goes. Adding zero turns -0.0 into 0.0. */
  public void setNormal(int k, double nx, double ny, double nz) {
    set(k, (float) nx + 0f, (float) ny + 0f, (float) nz + 0f);
  }

  /** Copies the starts of three arrays to some places. */
  public void write(float[] xs, float[] ys, float[] zs, int from, int count) {
    if (interleaved != null && !x.wide) {
      interleaved.write(xs, ys, zs, from, count);
    } else {
      x.write(xs, from, count);
      y.write(ys, from, count);
      z.write(zs, from, count);
    }
  }
}
