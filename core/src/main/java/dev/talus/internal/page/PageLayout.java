package dev.talus.internal.page;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The bytes of one page, little-endian. Everything is stored row by row, i changing fastest.
 *
 * <pre>
 *       0  129 x 129 floats   heights; the last row and column repeat the next page's first
 *  66,564  int32, 2 floats    format version, lowest and highest height; zeros in format 1
 *  66,624  128 x 128 bits     holes, lowest bit first
 *  68,672  128 x 128 uint16   materials
 * 101,440  8 x 8 patches      16 bytes each, which {@link Patches} keeps
 * </pre>
 *
 * <p>Indices here are local to the page.
 */
public final class PageLayout {
  public static final int SHIFT = 7;
  public static final int CELLS = 1 << SHIFT;
  public static final int MASK = CELLS - 1;
  public static final int SAMPLES = CELLS + 1;
  public static final int ROW_BYTES = SAMPLES * Float.BYTES;

  public static final int PATCH_SHIFT = 4;
  public static final int PATCH_CELLS = 1 << PATCH_SHIFT;
  public static final int PATCHES = CELLS / PATCH_CELLS;
  public static final int PATCH_BYTES = 16;

  static final int VERSION = 2;
  static final int VERSION_OFFSET = SAMPLES * ROW_BYTES;
  static final int LOWEST_OFFSET = VERSION_OFFSET + Integer.BYTES;
  static final int HIGHEST_OFFSET = LOWEST_OFFSET + Float.BYTES;

  private static final int CACHE_LINE = 64;
  private static final int HOLES_OFFSET =
      Math.ceilDiv(SAMPLES * ROW_BYTES, CACHE_LINE) * CACHE_LINE;
  private static final int HOLES_BYTES = CELLS * CELLS / Byte.SIZE;
  private static final int MATERIALS_OFFSET = HOLES_OFFSET + HOLES_BYTES;
  private static final int PATCHES_OFFSET = MATERIALS_OFFSET + CELLS * CELLS * Character.BYTES;

  public static final int BYTES = PATCHES_OFFSET + PATCHES * PATCHES * PATCH_BYTES;

  /** The distance between two pages in a mapping. The map's own entry header fills the gap. */
  public static final int STRIDE = BYTES + CACHE_LINE;

  public static final ValueLayout.OfChar CHAR =
      ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(LITTLE_ENDIAN);
  public static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  public static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
  public static final ValueLayout.OfFloat FLOAT =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  private PageLayout() {}

  public static int heightOffset(int i, int j) {
    return j * ROW_BYTES + i * Float.BYTES;
  }

  /** The i of a {@link #heightOffset}. */
  static int column(int heightOffset) {
    return (heightOffset - row(heightOffset) * ROW_BYTES) >>> 2;
  }

  /** The j of a {@link #heightOffset}. */
  static int row(int heightOffset) {
    return heightOffset / ROW_BYTES;
  }

  /** The number of a cell's patch, 0 to 63. */
  public static int patch(int i, int j) {
    return (j >>> PATCH_SHIFT) * PATCHES + (i >>> PATCH_SHIFT);
  }

  public static int materialOffset(int i, int j) {
    return MATERIALS_OFFSET + (j * CELLS + i) * Character.BYTES;
  }

  public static int holeOffset(int i, int j) {
    return HOLES_OFFSET + ((j * CELLS + i) >>> 3);
  }

  public static int patchOffset(int patchI, int patchJ) {
    return PATCHES_OFFSET + (patchJ * PATCHES + patchI) * PATCH_BYTES;
  }

  /** Whether cell (i, j) of the page that starts at {@code start} is a hole. */
  public static boolean isHole(MemorySegment pages, long start, int i, int j) {
    return (pages.get(ValueLayout.JAVA_BYTE, start + holeOffset(i, j)) & (1 << (i & 7))) != 0;
  }

  /** A bit for each {@link #patch} with a hole, of the page that starts at {@code start}. */
  static long patchesWithHoles(MemorySegment pages, long start) {
    long patches = 0;
    for (int j = 0; j < CELLS; j++) {
      for (int i = 0; i < CELLS; i += PATCH_CELLS) {
        patches |= pages.get(CHAR, start + holeOffset(i, j)) == 0 ? 0 : 1L << patch(i, j);
      }
    }
    return patches;
  }

  static void setHole(MemorySegment page, int i, int j, boolean hole) {
    int bits = page.get(ValueLayout.JAVA_BYTE, holeOffset(i, j));
    int bit = 1 << (i & 7);
    page.set(ValueLayout.JAVA_BYTE, holeOffset(i, j), (byte) (hole ? bits | bit : bits & ~bit));
  }

  public static boolean hasHoles(MemorySegment page) {
    for (int at = HOLES_OFFSET; at < HOLES_OFFSET + HOLES_BYTES; at += Long.BYTES) {
      if (page.get(LONG, at) != 0) {
        return true;
      }
    }
    return false;
  }

  /** A page as it reads before anything is written to it. */
  public static byte[] blank(float height) {
    byte[] bytes = new byte[BYTES];
    MemorySegment page = MemorySegment.ofArray(bytes);
    for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
      page.setAtIndex(FLOAT, sample, height);
    }
    page.set(INT, VERSION_OFFSET, VERSION);
    page.set(FLOAT, LOWEST_OFFSET, height);
    page.set(FLOAT, HIGHEST_OFFSET, height);
    return bytes;
  }

  /**
   * Whether two pages agree in a block of samples, and in a square of cells from the same corner.
   */
  static boolean sameContent(
      MemorySegment a, MemorySegment b, int i, int j, int columns, int rows, int cells) {
    return sameHeights(a, b, i, j, columns, rows)
        && sameMaterials(a, b, i, j, cells, cells)
        && sameHoles(a, b, i, j, cells, cells);
  }

  static boolean sameHeights(
      MemorySegment a, MemorySegment b, int i, int j, int columns, int rows) {
    return sameRows(a, b, heightOffset(i, j), columns * Float.BYTES, ROW_BYTES, rows);
  }

  static boolean sameMaterials(
      MemorySegment a, MemorySegment b, int i, int j, int columns, int rows) {
    return sameRows(
        a, b, materialOffset(i, j), columns * Character.BYTES, CELLS * Character.BYTES, rows);
  }

  /** The columns start and end at whole bytes. */
  static boolean sameHoles(MemorySegment a, MemorySegment b, int i, int j, int columns, int rows) {
    return sameRows(a, b, holeOffset(i, j), columns / Byte.SIZE, CELLS / Byte.SIZE, rows);
  }

  private static boolean sameRows(
      MemorySegment a, MemorySegment b, long at, int bytes, int stride, int rows) {
    if (bytes == stride) {
      return !differ(a, b, at, bytes * rows);
    }
    for (int row = 0; row < rows; row++) {
      if (differ(a, b, at + (long) row * stride, bytes)) {
        return false;
      }
    }
    return true;
  }

  private static boolean differ(MemorySegment a, MemorySegment b, long at, int bytes) {
    return MemorySegment.mismatch(a, at, at + bytes, b, at, at + bytes) >= 0;
  }
}
