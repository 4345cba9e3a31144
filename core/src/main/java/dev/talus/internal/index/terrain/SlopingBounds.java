package dev.talus.internal.index.terrain;

import static dev.talus.internal.page.PageLayout.CELLS;

import java.util.Arrays;

/**
 * Tilted planes that lie just above one page's ground. A flat bound over a hillside is mostly air.
 *
 * <p>The page is cut across each axis into slabs, 16 cells thick at the coarse level and 4 at the
 * fine. Each slab has overlapping windows, two squares wide and centred on every line between
 * squares. So a ray within 45 degrees of the axis crosses a slab inside one window, whose plane is
 * one {@code int}: its {@link #height} in the slab's middle, half a square before the window's
 * centre, and the rise over one square along and {@link #across} the axis.
 *
 * <p>These count units of 1/512 of the page's relief. A plane's fields are read without masking off
 * those below them, whose bits serve as a fraction.
 */
public final class SlopingBounds {
  public static final int COARSE = 4;
  public static final int FINE = 2;

  /** Bits after the point of a {@link #height} and of {@link #halfAlong}. */
  public static final int POINT = 32;

  private static final int RELIEF = 512;

  /** The lowest ground is this many units up, which leaves room for planes that tilt. */
  private static final int FLOOR = 256;

  /** Heights are rounded to ticks, of which a unit has 2^this. */
  static final int TICK_BITS = 4;

  /** In metres. */
  private static final double FINEST_UNIT = 0x1p-8;

  static final int ABOVE_ALL = pack(((FLOOR + RELIEF) << TICK_BITS) + 2, 0);

  /**
   * Stands for a plane until a ray is under it, and is higher than any. So an edit costs only the
   * planes that rays then need. Threads may race to replace it, and all store the same.
   */
  public static final int UNFITTED = pack(Short.MAX_VALUE, 0);

  /** Windows beyond each side, for a ray that only touches a corner of the page. */
  private static final int SPARE = 1;

  /** Four slabs lie side by side, so that a ray finds their planes in a cache line or two. */
  public static final int GROUP = 1 << (COARSE - FINE);

  private static final int GROUP_PLANES = GROUP * ((CELLS >> FINE) + 1 + 2 * SPARE);
  private static final int SLABS = CELLS >> COARSE;

  /** From one window of a coarse slab to the next. */
  public static final int COARSE_STRIDE = SLABS;

  private static final int COARSE_PLANES = SLABS * (SLABS + 3);
  private static final int AXIS_PLANES = COARSE_PLANES + SLABS * GROUP_PLANES;

  /** The altitude in metres from which heights count. */
  public final double base;

  /** Units a metre, times 2^{@link #POINT}. */
  public final double scale;

  public final int[] planes = new int[2 * AXIS_PLANES];

  private final int sign;

  /** Bounds the heights times a sign, which then lie from lowest to highest. */
  SlopingBounds(int sign, double lowest, double highest) {
    double unit =
        Math.max((highest - lowest) / RELIEF, Math.max(FINEST_UNIT, Math.abs(lowest) * 0x1p-36));
    this.sign = sign;
    base = lowest - FLOOR * unit;
    scale = (1L << POINT) / unit;
    Arrays.fill(planes, UNFITTED);
  }

  /** A sample's height, rounded up. */
  int ticks(float metres) {
    return (int) ((sign * metres - base) * scale / (1L << (POINT - TICK_BITS))) + 1;
  }

  static int pack(int ticks, int tilt) {
    return (ticks << Short.SIZE) | (tilt & 0xffff);
  }

  /** Where the plane of a window is. */
  public static int place(int axis, int level, int slab, int window) {
    return level == COARSE
        ? coarse(axis, slab) + window * COARSE_STRIDE
        : fine(axis, slab / GROUP, slab % GROUP) + window * GROUP;
  }

  /** Where window 0 of a coarse slab is. The axis is 0 for i, and 1 for j. */
  public static int coarse(int axis, int slab) {
    return axis * AXIS_PLANES + COARSE_STRIDE + slab;
  }

  /** The same for one part of a coarse slab, whose windows are {@link #GROUP} places apart. */
  public static int fine(int axis, int slab, int part) {
    return axis * AXIS_PLANES + (COARSE_PLANES + SPARE * GROUP) + slab * GROUP_PLANES + part;
  }

  public static long height(int plane) {
    return (long) plane << (POINT - Short.SIZE - TICK_BITS);
  }

  /** The rise along the axis over half a square. */
  public static long halfAlong(int plane) {
    return (long) (short) plane << (POINT - Byte.SIZE - 1);
  }

  public static long across(int plane) {
    return (byte) plane;
  }
}
