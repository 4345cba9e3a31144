package dev.talus.internal.kernel;

import static dev.talus.internal.page.GridAxis.ROUNDER;

/**
 * Rays in flight over squares of terrain, field by field, so that a vector steps several at once.
 * Positions are in cells, and a time is metres along a ray.
 *
 * <p>In one step a ray goes on until it leaves its square or comes down to the square's bound. If
 * it leaves, it takes the largest square that it has just entered; if not, one of half the size.
 */
public final class RayPacket {
  public static final int LANES = 128;

  /** No power of two, which would crowd the fields in the cache. */
  private static final int ROW = LANES + 8;

  /** Where the fields of each direction of the grid begin. */
  public static final int U = 0;

  public static final int V = 6 * ROW;

  /** A ray reaches a border at {@code (border - FROM) * PER}. */
  public static final int FROM = 0;

  public static final int PER = ROW;

  /** 0 if the index falls, and otherwise 1. */
  public static final int FORWARD = 2 * ROW;

  /** A ray is in the cell nearest to {@code START + SPEED * time}. */
  public static final int START = 3 * ROW;

  public static final int SPEED = 4 * ROW;

  /** That cell plus the rounder, whose low bits then hold it. */
  static final int CELL = 5 * ROW;

  /** A ray's height is {@code HEIGHT + CLIMB * time}, and it sinks a metre in {@code FALL}. */
  public static final int HEIGHT = 12 * ROW;

  public static final int CLIMB = 13 * ROW;
  public static final int FALL = 14 * ROW;
  public static final int TIME = 15 * ROW;
  public static final int END = 16 * ROW;

  /** The side of the ray's square, a power of two, or 0 once the ray has ended. */
  public static final int SIZE = 17 * ROW;

  public static final int LARGEST = 18 * ROW;

  /** When the ray leaves the square of its last step. */
  public static final int EXIT = 19 * ROW;

  /** The square's bound before a step, and within one the time when the ray comes down to it. */
  public static final int BOUND = 20 * ROW;

  static final long EXPONENT = 0x7ffL << 52;

  public final double[] fields = new double[21 * ROW];

  final long[] changesU = new long[ROW];
  final long[] changesV = new long[ROW];
  double lastU;
  double lastV;

  /** How many steps vector code has taken, by which a test can tell that it ran. */
  public long vectorSteps;

  /** Call before a batch, with the cells along each direction of the grid. */
  public void prepare(int columns, int rows) {
    lastU = columns - 1;
    lastV = rows - 1;
  }

  /** The cell that a ray is in, along {@link #U} or {@link #V}. */
  public int cell(int axis, int lane) {
    return (int) Double.doubleToRawLongBits(fields[axis + CELL + lane]);
  }

  /** The power of two that is a ray's {@link #SIZE}; negative once it has ended. */
  public int level(int lane) {
    return Math.getExponent(fields[SIZE + lane]);
  }

  /** Finds the cell of a ray whose time has been set. */
  public void locate(int lane) {
    locate(U + lane, fields[TIME + lane], lastU);
    locate(V + lane, fields[TIME + lane], lastV);
  }

  private void locate(int at, double time, double last) {
    double position = fields[START + at] + fields[SPEED + at] * time;
    fields[CELL + at] = (position < 0 ? 0 : position > last ? last : position) + ROUNDER;
  }

  public void copy(int from, int to) {
    for (int field = 0; field < EXIT; field += ROW) {
      fields[field + to] = fields[field + from];
    }
  }
}
