package dev.talus.io.internal.sql;

import dev.talus.Edit;
import dev.talus.Encoding;
import dev.talus.Terrain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The column {@code data} of a patch: the little-endian CRC-32C of x_pos and y_pos, as i32, and of
 * all that follows; and then the patch's {@link Encoding}.
 *
 * <p>Equal patches always give equal bytes, so a push compares rows without decoding them.
 */
public final class RowFormat {
  private static final int PATCH_OFFSET = Integer.BYTES;

  private final Tiling tiling;
  private final byte[] blank;

  RowFormat(Tiling tiling) {
    this.tiling = tiling;
    blank = Encoding.blankPatch(tiling.grid());
  }

  public static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The row of a world's patch. */
  byte[] read(Terrain terrain, int x, int y) {
    return sealed(Encoding.ofPatch(terrain, tiling.firstI(x), tiling.firstJ(y)), x, y);
  }

  byte[] blank(int x, int y) {
    return sealed(blank, x, y);
  }

  private static byte[] sealed(byte[] patch, int x, int y) {
    byte[] row = new byte[PATCH_OFFSET + patch.length];
    littleEndian(row).put(PATCH_OFFSET, patch).putInt(checksum(row, x, y));
    return row;
  }

  /** The row must be {@linkplain #isSound sound}. */
  void write(Edit edit, byte[] row, int x, int y) {
    byte[] patch = Arrays.copyOfRange(row, PATCH_OFFSET, row.length);
    Encoding.setPatch(edit, tiling.firstI(x), tiling.firstJ(y), patch);
  }

  static boolean isSound(byte[] row, int x, int y) {
    return row.length > PATCH_OFFSET
        && littleEndian(row).getInt() == checksum(row, x, y)
        && Encoding.isPatch(Arrays.copyOfRange(row, PATCH_OFFSET, row.length));
  }

  /** Whether the row says no more than its absence would. */
  boolean isBlank(byte[] row) {
    return Arrays.equals(row, PATCH_OFFSET, row.length, blank, 0, blank.length);
  }

  /**
   * What a row adds to its region's digest. CRCs are linear, so like changes to two patches could
   * cancel in a plain sum: SplitMix64's finalizer comes first.
   */
  long term(byte[] row) {
    return isBlank(row) ? 0 : mix(Integer.toUnsignedLong(littleEndian(row).getInt()));
  }

  /** SplitMix64's finalizer. */
  public static long mix(long value) {
    long z = value;
    z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }

  private static int checksum(byte[] row, int x, int y) {
    CRC32C crc = new CRC32C();
    crc.update(littleEndian(new byte[8]).putInt(x).putInt(y).array());
    crc.update(row, PATCH_OFFSET, row.length - PATCH_OFFSET);
    return (int) crc.getValue();
  }
}
