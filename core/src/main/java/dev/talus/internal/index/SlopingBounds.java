package dev.talus.internal.index;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.SAMPLES;

import java.util.Arrays;

/**
 * Tilted planes that lie just above one page's ground. A flat bound over a hillside is mostly air.
 *
 * <p>The page is cut across each axis into slabs, 16 cells thick at the coarse level and 4 at the
 * fine. Each slab has overlapping windows, two squares wide and centred on every line between
 * squares. So a ray within 45 degrees of the axis crosses a slab inside one window, whose plane is
 * one {@code int}: its {@link #height} in the slab's middle, half a square before the window's centre, and the rise over one square along and {@link #across} the axis.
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

  /** Heights are rounded to ticks, of which a unit has 2^4. One more covers a ray's rounding. */
  private static final int TICK_BITS = 4;

  /** In metres. */
  private static final double FINEST_UNIT = 0x1p-8;

  private static final short NO_GROUND = Short.MIN_VALUE;
  private static final int ABOVE_ALL = (((FLOOR + RELIEF) << TICK_BITS) + 2) << Short.SIZE;

  /** Windows beyond each side, for a ray that is over the page in only part of a coarse slab. */
  private static final int SPARE = 5;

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

  /** Bounds the samples times a sign. Those that are not NaN then lie from lowest to highest. */
  SlopingBounds(float[] samples, int sign, double lowest, double highest) {
    double unit =
        Math.max((highest - lowest) / RELIEF, Math.max(FINEST_UNIT, Math.abs(lowest) * 0x1p-36));
    base = lowest - FLOOR * unit;
    scale = (1L << POINT) / unit;
    double perMetre = (1 << TICK_BITS) / unit;
    short[] ticks = new short[samples.length];
    for (int n = 0; n < samples.length; n++) {
      ticks[n] =
          Float.isNaN(samples[n]) ? NO_GROUND : (short) ((sign * samples[n] - base) * perMetre + 1);
    }
    Arrays.fill(planes, ABOVE_ALL);
    for (int axis = 0; axis < 2; axis++) {
      for (int slab = 0; slab < SLABS; slab++) {
        for (int window = 0; window <= SLABS; window++) {
          planes[coarse(axis, slab) + window * COARSE_STRIDE] = fit(ticks, axis, COARSE, slab, window);
        }
      }
      for (int slab = 0; slab < CELLS >> FINE; slab++) {
        for (int window = 0; window <= CELLS >> FINE; window++) {
          planes[fine(axis, slab / GROUP, slab % GROUP) + window * GROUP] =
              fit(ticks, axis, FINE, slab, window);
        }
      }
    }
  }

  /** Where window 0 of a coarse slab is. The axis is 0 for i, and 1 for j. */
  public static int coarse(int axis, int slab) {
    return axis * AXIS_PLANES + COARSE_STRIDE + slab;
  }

  /** The same for one part of a coarse slab, whose windows are {@link #GROUP} places apart. */
  public static int fine(int axis, int slab, int part) {
    return axis * AXIS_PLANES
        + (COARSE_PLANES + SPARE * GROUP)
        + slab * GROUP_PLANES
        + part;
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

  /** Tilts a plane as the window's rim does, and lifts it over every sample. */
  private static int fit(short[] ticks, int axis, int level, int slab, int window) {
    int size = 1 << level;
    int ahead = axis == 0 ? 1 : SAMPLES;
    int aside = axis == 0 ? SAMPLES : 1;
    int from = window == 0 ? 0 : -size;
    int to = window << level == CELLS ? 0 : size;
    int near = slab * size * ahead + window * size * aside;
    int far = near + size * ahead;
    int middle = (near + far) / 2;
    int across =
        rise(
            sum(ticks, near + from * aside, middle + from * aside, far + from * aside),
            sum(ticks, near + to * aside, middle + to * aside, far + to * aside),
            (to - from) >> level);
    int tilt =
        rise(
                    sum(ticks, near + from * aside, near, near + to * aside),
                    sum(ticks, far + from * aside, far, far + to * aside),
                    1)
                << Byte.SIZE
            | (across & 0xff);
    // In fractions of a tick so small that the rise over one cell is whole.
    int fraction = Byte.SIZE - TICK_BITS + level;
    int highest = 0;
    for (int side = from; side <= to; side++) {
      int plane = (across << Byte.SIZE) * (side + size / 2) - tilt * (size / 2);
      for (int step = 0, at = near + side * aside; step <= size; step++, at += ahead) {
        highest = Math.max(highest, (ticks[at] << fraction) - plane - tilt * step);
      }
    }
    return ((highest >> fraction) + 2) << Short.SIZE | (tilt & 0xffff);
  }

  /** Negative if a sample has no ground. */
  private static int sum(short[] ticks, int a, int b, int c) {
    return ticks[a] + ticks[b] + ticks[c];
  }

  /** Units a square, between two such sums. */
  private static int rise(int from, int to, int squares) {
    int units = (to - from) / (3 << TICK_BITS) / squares;
    return from < 0 || to < 0 ? 0 : Math.clamp(units, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }
}
