package dev.talus.internal.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The scratch arrays that pass a block of points from stage to stage. They stay in the L1 cache.
 *
 * <p>Blocks are pooled and not thread-local, so that a new virtual thread allocates none either.
 */
final class Block implements AutoCloseable {
  static final int POINTS = 256;

  private static final AtomicReferenceArray<Block> POOL =
      new AtomicReferenceArray<>(
          Math.max(256, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8));

  private static final VarHandle BORROWED = borrowedHandle();

  final double[] positions = new double[POINTS];

  /**
   * Counted from the grid's first cell. Whole numbers, as floats because doubles narrow to them
   * fast.
   */
  final float[] cellX = new float[POINTS];

  final float[] cellY = new float[POINTS];

  /** As {@link Axis} describes them; NaN in a hole too. */
  final float[] fractionX = new float[POINTS];

  final float[] fractionY = new float[POINTS];

  final int[] page = new int[POINTS];

  /** Of the cell's first corner within its page, in bytes. */
  final int[] offset = new int[POINTS];

  /** 1 for a cell with the anti fold, otherwise 0. */
  final int[] anti = new int[POINTS];

  /** The two heights of each cell's lower row. */
  final long[] lower = new long[POINTS];

  final long[] upper = new long[POINTS];

  final float[] lowerLeft = new float[POINTS];
  final float[] lowerRight = new float[POINTS];
  final float[] upperLeft = new float[POINTS];
  final float[] upperRight = new float[POINTS];

  final float[] heights = new float[POINTS];

  /** How many points the vector kernels have answered with this block. */
  long answered;

  @SuppressWarnings("UnusedVariable") // Used through BORROWED.
  private boolean borrowed = true;

  private static VarHandle borrowedHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Block.class, "borrowed", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Block.borrowed", e);
    }
  }

  /**
   * Each thread starts looking at its own place, so it mostly gets the block that it had before.
   */
  static Block borrow() {
    int start = (int) Thread.currentThread().threadId();
    int vacant = -1;
    for (int n = 0; n < POOL.length(); n++) {
      int place = (start + n) & (POOL.length() - 1);
      Block block = POOL.get(place);
      if (block == null) {
        vacant = place;
        break;
      }
      if (BORROWED.compareAndSet(block, false, true)) {
        return block;
      }
    }
    Block block = new Block();
    if (vacant >= 0) {
      POOL.compareAndSet(vacant, null, block);
    }
    return block;
  }

  static long answeredByAll() {
    long sum = 0;
    for (int place = 0; place < POOL.length(); place++) {
      Block block = POOL.get(place);
      sum += block == null ? 0 : block.answered;
    }
    return sum;
  }

  @Override
  public void close() {
    BORROWED.setRelease(this, false);
  }
}
