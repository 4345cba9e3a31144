package dev.talus.internal.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A square of 16 x 16 samples and cells, row by row. Those that a grid lacks are blank: the default
 * height, material 0 and no hole. Equal squares always give equal bytes:
 *
 * <pre>
 * u8         flags
 * f32[1|256] heights; 256 with flag 1
 * u16[1|256] materials; 256 with flag 2
 * u8[0|32]   holes, a bit each; 32 with flag 4
 * </pre>
 */
public final class PatchBuffer {
  public static final int SIDE = PageLayout.PATCH_CELLS;

  // The parts of a square. Each is also the flag which says that all its values follow.
  public static final int HEIGHTS = 1;
  public static final int MATERIALS = 2;
  public static final int HOLES = 4;
  public static final int ALL = HEIGHTS | MATERIALS | HOLES;

  private static final int SIZE = SIDE * SIDE;
  private static final boolean[] NO_HOLES = new boolean[SIZE];

  private final float[] heights = new float[SIZE];
  private final int[] materials = new int[SIZE];
  private final boolean[] holes = new boolean[SIZE];

  private PatchBuffer() {}

  public static PatchBuffer blank(PageGrid grid) {
    PatchBuffer patch = new PatchBuffer();
    Arrays.fill(patch.heights, grid.defaultHeight());
    return patch;
  }

  /** Some parts of the square whose first sample is (i, j). The others are blank. */
  public static PatchBuffer read(PageGrid grid, PageSource pages, int i, int j, int parts) {
    Rectangle samples = inside(grid, i, j, 0);
    Rectangle cells = inside(grid, i, j, 1);
    PatchBuffer packed = blank(grid);
    if ((parts & HEIGHTS) != 0) {
      samples.readHeights(pages, packed.heights);
    }
    if ((parts & MATERIALS) != 0) {
      cells.readMaterials(pages, packed.materials);
    }
    if ((parts & HOLES) != 0) {
      cells.readHoles(pages, packed.holes);
    }
    if (isWhole(cells)) {
      return packed;
    }
    PatchBuffer patch = blank(grid);
    spread(packed.heights, samples, i, j, patch.heights);
    spread(packed.materials, cells, i, j, patch.materials);
    spread(packed.holes, cells, i, j, patch.holes);
    return patch;
  }

  /** Writes some parts so that the first sample is (i, j), as far as the grid reaches. */
  public void write(PageGrid grid, PageSource drafts, int i, int j, int parts) {
    Rectangle samples = inside(grid, i, j, 0);
    Rectangle cells = inside(grid, i, j, 1);
    PatchBuffer packed = isWhole(cells) ? this : new PatchBuffer();
    if (!isWhole(cells)) {
      pack(heights, samples, i, j, packed.heights);
      pack(materials, cells, i, j, packed.materials);
      pack(holes, cells, i, j, packed.holes);
    }
    if ((parts & HEIGHTS) != 0) {
      samples.writeHeights(drafts, packed.heights);
    }
    if ((parts & MATERIALS) != 0) {
      cells.writeMaterials(drafts, n -> packed.materials[n]);
    }
    if ((parts & HOLES) != 0) {
      cells.writeHoles(drafts, n -> packed.holes[n]);
    }
  }

  /** The samples of a square that a grid has, or with {@code fewer} of 1 its cells. */
  private static Rectangle inside(PageGrid grid, int i, int j, int fewer) {
    int endI = grid.x().last() + 1 - fewer;
    int endJ = grid.y().last() + 1 - fewer;
    int left = Math.clamp(i, grid.x().first(), endI);
    int bottom = Math.clamp(j, grid.y().first(), endJ);
    int right = Math.clamp((long) i + SIDE, left, endI);
    int top = Math.clamp((long) j + SIDE, bottom, endJ);
    return new Rectangle(grid, left, bottom, right - left, top - bottom);
  }

  private static boolean isWhole(Rectangle part) {
    return part.columns() == SIDE && part.rows() == SIDE;
  }

  private static <A> void spread(A packed, Rectangle part, int i, int j, A square) {
    for (int row = 0; row < part.rows() && part.columns() > 0; row++) {
      System.arraycopy(
          packed, row * part.columns(), square, start(part, i, j, row), part.columns());
    }
  }

  private static <A> void pack(A square, Rectangle part, int i, int j, A packed) {
    for (int row = 0; row < part.rows() && part.columns() > 0; row++) {
      System.arraycopy(
          square, start(part, i, j, row), packed, row * part.columns(), part.columns());
    }
  }

  private static int start(Rectangle part, int i, int j, int row) {
    return (part.j() + row - j) * SIDE + part.i() - i;
  }

  public byte[] encode() {
    // An array equals itself moved by one if all its values are the same.
    int flags =
        (Arrays.equals(heights, 0, SIZE - 1, heights, 1, SIZE) ? 0 : HEIGHTS)
            | (Arrays.equals(materials, 0, SIZE - 1, materials, 1, SIZE) ? 0 : MATERIALS)
            | (Arrays.equals(holes, NO_HOLES) ? 0 : HOLES);
    byte[] bytes = new byte[length(flags)];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).put((byte) flags);
    out.asFloatBuffer().put(heights, 0, count(flags, HEIGHTS));
    out.position(out.position() + count(flags, HEIGHTS) * Float.BYTES);
    for (int n = 0; n < count(flags, MATERIALS); n++) {
      out.putChar((char) materials[n]);
    }
    for (int n = 0; n < SIZE && (flags & HOLES) != 0; n++) {
      if (holes[n]) {
        bytes[out.position() + n / 8] |= (byte) (1 << n % 8);
      }
    }
    return bytes;
  }

  /** Reads one square, and moves on past it. */
  public static PatchBuffer decode(ByteBuffer in) {
    int flags = in.get();
    if ((flags & ~ALL) != 0) {
      throw new IllegalArgumentException("a patch cannot have the flags " + flags);
    }
    PatchBuffer patch = new PatchBuffer();
    if ((flags & HEIGHTS) == 0) {
      Arrays.fill(patch.heights, in.getFloat());
    } else {
      in.asFloatBuffer().get(patch.heights);
      in.position(in.position() + SIZE * Float.BYTES);
    }
    for (float height : patch.heights) {
      if (Float.isInfinite(height)) {
        throw new IllegalArgumentException("a patch cannot have the height " + height);
      }
    }
    if ((flags & MATERIALS) == 0) {
      Arrays.fill(patch.materials, in.getChar());
    } else {
      Arrays.setAll(patch.materials, _ -> in.getChar());
    }
    for (int n = 0, bits = 0; n < SIZE && (flags & HOLES) != 0; n++) {
      bits = n % 8 == 0 ? in.get() : bits >> 1;
      patch.holes[n] = (bits & 1) != 0;
    }
    return patch;
  }

  private static int count(int flags, int part) {
    return (flags & part) == 0 ? 1 : SIZE;
  }

  private static int length(int flags) {
    return 1
        + count(flags, HEIGHTS) * Float.BYTES
        + count(flags, MATERIALS) * Character.BYTES
        + ((flags & HOLES) == 0 ? 0 : SIZE / 8);
  }
}
