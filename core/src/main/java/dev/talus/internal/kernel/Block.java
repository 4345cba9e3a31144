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
  static final int POINTS = 512;

  private static final AtomicReferenceArray<Block> POOL =
      new AtomicReferenceArray<>(
          Math.max(256, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8));

  private static final VarHandle BORROWED = borrowedHandle();

  /** Positions that were not given as doubles. */
  final double[] positions = new double[POINTS];

  /** Minus the index of the nearest sample. A float, because doubles narrow to those fast. */
  final float[] roundedX = new float[POINTS];

  final float[] roundedY = new float[POINTS];

  /** As {@link Axis#fraction}; NaN in a hole. */
  final float[] fractionX = new float[POINTS];

  final float[] fractionY = new float[POINTS];

  final int[] page = new int[POINTS];

  /** Of the cell's first corner within its page, in bytes. */
  final int[] offset = new int[POINTS];

  /** The two heights of each cell's lower row. */
  final long[] lower = new long[POINTS];

  final long[] upper = new long[POINTS];

  /**
   * For each vector, of four lanes or more, a bit for each point that is left to the scalar twin.
   */
  final long[] strayLanes = new long[POINTS / 4];

  /** Those points' indices in the batch, and their positions, which answers may overwrite. */
  final int[] strayIndex = new int[POINTS];

  final double[] strayX = new double[POINTS];
  final double[] strayY = new double[POINTS];
  int strays;

  /** The points whose page has holes or is unchecked. */
  final int[] suspects = new int[POINTS];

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
