package dev.talus;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * A rectangle of a grid's heights, laid out as another program wants them. Immutable.
 *
 * {@snippet :
 * HeightBlock block = grid.block(area).withOrder(Order.EAST_SOUTH).withNoData(Float.MAX_VALUE);
 * block.read(now, heights);
 * boolean flipQuads = block.fold(0, 0) == Fold.ANTI;
 * }
 *
 * <p>Columns and rows here are the buffer's, counted from 0: the height at (column, row) is float
 * number {@code row * stride + column}. Heights are metres, copied bit for bit. Holes do not affect
 * them.
 *
 * @see Grid#block
 */
public final class HeightBlock {
  /**
   * The direction along a row, and then that from one row to the next. East is +x and north is +y,
   * whatever the signs of the grid's steps.
   */
  public enum Order {
    /** For an engine with z up. */
    EAST_NORTH(false, 1, 1),
    /** For pictures, and for an engine with y up whose (x, y, z) is Talus's (x, z, -y). */
    EAST_SOUTH(false, 1, -1),
    /** Starts in the south-east. */
    WEST_NORTH(false, -1, 1),
    /** Starts in the north-east. */
    WEST_SOUTH(false, -1, -1),
    /** For an engine with y up whose (x, y, z) is Talus's (y, z, x). */
    NORTH_EAST(true, 1, 1),
    /** Starts in the south-east. */
    NORTH_WEST(true, -1, 1),
    /** Starts in the north-west. */
    SOUTH_EAST(true, 1, -1),
    /** Starts in the north-east. */
    SOUTH_WEST(true, -1, -1);

    private final boolean transposed;
    private final int signX;
    private final int signY;

    Order(boolean transposed, int signX, int signY) {
      this.transposed = transposed;
      this.signX = signX;
      this.signY = signY;
    }
  }

  private static final int MAX_SIDE = 1 << 22;
  private static final int MAX_INDEX = 1 << 30;
  private static final int PACKED = 0;

  private final Grid grid;
  private final Area area;
  private final Order order;
  private final int stride;
  private final float noData;
  private final boolean clamp;

  private HeightBlock(Grid grid, Area area, Order order, int stride, float noData, boolean clamp) {
    this.grid = grid;
    this.area = area;
    this.order = order;
    this.stride = stride;
    this.noData = noData;
    this.clamp = clamp;
  }

  static HeightBlock of(Grid grid, Area area) {
    if (Math.min(area.columns(), area.rows()) < 0
        || Math.max(area.columns(), area.rows()) > MAX_SIDE
        || Math.min(area.i(), area.j()) < -MAX_INDEX
        || Math.max(area.i(), area.j()) > MAX_INDEX) {
      throw new IllegalArgumentException(
          "a block has 0 to %s samples a side and starts within ±%s, unlike %s"
              .formatted(MAX_SIDE, MAX_INDEX, area));
    }
    return new HeightBlock(grid, area, Order.EAST_NORTH, PACKED, Float.NaN, grid.clamps());
  }

  /** This block in another order. The default is {@link Order#EAST_NORTH}. */
  public HeightBlock withOrder(Order order) {
    return new HeightBlock(grid, area, Objects.requireNonNull(order), stride, noData, clamp);
  }

  /**
   * This block with so many floats from the start of one row to the start of the next. What lies
   * between two rows is left alone. By default there is nothing between them.
   *
   * @throws IllegalArgumentException unless it is above 0
   */
  public HeightBlock withStride(int floats) {
    if (floats <= 0) {
      throw new IllegalArgumentException("a stride must be above 0, not " + floats);
    }
    return new HeightBlock(grid, area, order, floats, noData, clamp);
  }

  /** This block with another value than NaN for a sample that has no data. */
  public HeightBlock withNoData(float value) {
    return new HeightBlock(grid, area, order, stride, value, clamp);
  }

  /**
   * This block padded past the grid's border with the nearest sample of the border, or else with no
   * data. The default is the grid's own {@link Grid#clamps}.
   */
  public HeightBlock withClamp(boolean clamp) {
    return new HeightBlock(grid, area, order, stride, noData, clamp);
  }

  /** The heights in one row: the area's columns, or its rows if a row runs north or south. */
  public int columns() {
    return order.transposed ? area.rows() : area.columns();
  }

  /** The number of rows. */
  public int rows() {
    return order.transposed ? area.columns() : area.rows();
  }

  /** The grid's i of the sample at a column and row. {@link Grid#x} gives its position. */
  public int i(int column, int row) {
    return area.i() + along(order.transposed ? row : column, area.columns(), reversesI());
  }

  /** Likewise, its j. */
  public int j(int column, int row) {
    return area.j() + along(order.transposed ? column : row, area.rows(), reversesJ());
  }

  /**
   * How the cell from (column, row) to (column + 1, row + 1) is split: {@link Fold#MAIN} if along
   * that diagonal, and otherwise {@link Fold#ANTI}. All cells have the same answer unless the
   * grid's fold is {@link Fold#CHECKERBOARD}; then neighbours differ, and cell (0, 0) may have
   * either.
   */
  public Fold fold(int column, int row) {
    int i = Math.min(i(column, row), i(column + 1, row + 1));
    int j = Math.min(j(column, row), j(column + 1, row + 1));
    boolean anti = grid.paged.anti(i - grid.firstI(), j - grid.firstJ()) == 1;
    // Reversing one axis swaps the diagonals. Exchanging the axes keeps both.
    return anti ^ reversesI() ^ reversesJ() ? Fold.ANTI : Fold.MAIN;
  }

  /**
   * Copies the heights from a snapshot or an edit to the start of an array.
   *
   * @throws IllegalArgumentException before anything is written, if the array is too short, the
   *     stride is less than {@link #columns}, or the source's samples are not this block's grid's
   */
  public void read(Terrain source, float[] out) {
    read(source, MemorySegment.ofArray(out));
  }

  /**
   * Likewise into a buffer, between its position and its limit, in its own byte order. Its position
   * stays.
   */
  public void read(Terrain source, FloatBuffer out) {
    read(source, MemorySegment.ofBuffer(out), out.order());
  }

  /** Likewise to the start of a segment, in the machine's byte order. It need not be aligned. */
  public void read(Terrain source, MemorySegment out) {
    read(source, out, ByteOrder.nativeOrder());
  }

  private void read(Terrain source, MemorySegment out, ByteOrder bytes) {
    source.ensureOpen();
    grid.requireSameSamples(source.grid());
    long pitch = stride == PACKED ? columns() : stride;
    requireRoom(pitch, out.byteSize() / Float.BYTES);
    if (area.columns() == 0) {
      return;
    }
    ValueLayout.OfFloat layout = ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(bytes);
    float[] line = new float[area.columns()];
    for (int n = 0; n < area.rows(); n++) {
      readLine(source, area.j() + along(n, area.rows(), reversesJ()), line);
      if (order.transposed) {
        writeColumn(line, out, n, pitch, bytes != ByteOrder.nativeOrder());
      } else {
        MemorySegment.copy(line, 0, out, layout, n * pitch * Float.BYTES, line.length);
      }
    }
  }

  /** Swaps the bytes itself, since a single write is fast only with a constant layout. */
  private static void writeColumn(
      float[] line, MemorySegment out, int column, long pitch, boolean swap) {
    for (int row = 0; row < line.length; row++) {
      int bits = Float.floatToRawIntBits(line[row]);
      out.setAtIndex(
          ValueLayout.JAVA_INT_UNALIGNED,
          row * pitch + column,
          swap ? Integer.reverseBytes(bits) : bits);
    }
  }

  private void requireRoom(long pitch, long floats) {
    if (pitch < columns()) {
      throw new IllegalArgumentException(
          "a stride of %s is less than a row of %s heights".formatted(pitch, columns()));
    }
    long needed = columns() == 0 || rows() == 0 ? 0 : (rows() - 1) * pitch + columns();
    if (floats < needed) {
      throw new IllegalArgumentException(
          "%s rows of %s heights with a stride of %s need %s floats, but there is room for %s"
              .formatted(rows(), columns(), pitch, needed, floats));
    }
  }

  /** The samples with one j, padded and in the block's direction. */
  private void readLine(Terrain source, int j, float[] line) {
    int first = Math.clamp(area.i(), grid.firstI(), grid.lastI());
    int count = Math.clamp(area.i() + line.length - 1, grid.firstI(), grid.lastI()) - first + 1;
    // A line that misses the grid holds the nearest sample, at its nearer end.
    int start = Math.clamp(first - area.i(), 0, line.length - 1);
    int nearestJ = Math.clamp(j, grid.firstJ(), grid.lastJ());
    if (!clamp && (nearestJ != j || area.i() + start != first)) {
      Arrays.fill(line, noData);
      return;
    }
    source.getHeights(first, nearestJ, count, 1, line);
    System.arraycopy(line, 0, line, start, count);
    Arrays.fill(line, 0, start, clamp ? line[start] : Float.NaN);
    Arrays.fill(line, start + count, line.length, clamp ? line[start + count - 1] : Float.NaN);
    for (int n = 0; n < line.length; n++) {
      if (Float.isNaN(line[n])) {
        line[n] = noData;
      }
    }
    if (reversesI()) {
      reverse(line);
    }
  }

  private static void reverse(float[] line) {
    for (int left = 0, right = line.length - 1; left < right; left++, right--) {
      float kept = line[left];
      line[left] = line[right];
      line[right] = kept;
    }
  }

  private boolean reversesI() {
    return grid.stepX() * order.signX < 0;
  }

  private boolean reversesJ() {
    return grid.stepY() * order.signY < 0;
  }

  private static int along(int n, int count, boolean reversed) {
    return reversed ? count - 1 - n : n;
  }
}
