package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Axis.ROUNDER;

/**
 * Rays in flight over squares of terrain, field by field, so that a vector steps several at once.
 * Positions are in cells, and a time is metres along a ray.
 *
 * <p>In one step a ray goes on until it leaves its square or comes down to the square's bound. If
 * it leaves, it takes the largest square that it has just entered; if not, one of half the size.
 */
public final class Flights {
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

  private final long[] changesU = new long[ROW];
  private final long[] changesV = new long[ROW];
  private double lastU;
  private double lastV;
  private boolean vectors;

  /** Call before a batch. */
  public void prepare(Facets facets) {
    lastU = facets.columns - 1;
    lastV = facets.rows - 1;
    vectors = !(Dispatch.forBatch() instanceof ScalarKernels) && VectorFlights.COMPILES;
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

  /** Steps the first rays. The lanes after them are spoilt. */
  public void step(int count) {
    if (vectors && count > 1) {
      VectorFlights.leave(fields, count);
      VectorFlights.advance(fields, count);
      VectorFlights.locate(fields, U, count, lastU, changesU);
      VectorFlights.locate(fields, V, count, lastV, changesV);
      VectorFlights.resize(fields, count, changesU, changesV);
    } else {
      for (int lane = 0; lane < count; lane++) {
        stepOne(lane);
      }
    }
  }

  /** The scalar twin of the vector kernel. */
  private void stepOne(int lane) {
    double[] f = fields;
    int i = cell(U, lane);
    int j = cell(V, lane);
    double size = f[SIZE + lane];
    double sides = Math.min(exit(U + lane, i, size), exit(V + lane, j, size));
    double exit = Math.min(sides, f[END + lane]);
    double room = f[HEIGHT + lane] + f[CLIMB + lane] * f[TIME + lane] - f[BOUND + lane];
    double reach = f[TIME + lane] + Math.max(room, 0) * f[FALL + lane];
    f[EXIT + lane] = exit;
    f[TIME + lane] = Math.min(reach, exit);
    locate(lane);
    // A ray that only just reaches its exit is stopped too, so that one of no length is tested.
    if (reach <= exit) {
      f[SIZE + lane] = size / 2;
    } else if (exit >= f[END + lane]) {
      f[SIZE + lane] = 0;
    } else {
      int entered = Integer.highestOneBit((i ^ cell(U, lane)) | (j ^ cell(V, lane)) | (int) size);
      f[SIZE + lane] = Math.min(entered, (int) f[LARGEST + lane]);
    }
  }

  private double exit(int at, int cell, double size) {
    return ((cell & -(int) size) + size * fields[FORWARD + at] - fields[FROM + at])
        * fields[PER + at];
  }
}
