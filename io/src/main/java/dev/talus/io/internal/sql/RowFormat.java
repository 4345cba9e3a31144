package dev.talus.io.internal.sql;

import static dev.talus.io.internal.sql.PatchBuffer.SIZE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The column {@code data} in format 1, little-endian:
 *
 * <pre>
 * u32        CRC-32C of x_pos and y_pos, as i32, and of all that follows
 * u8         flags
 * f32[1|256] heights; 256 with flag 1
 * u16[1|256] materials; 256 with flag 2
 * u8[0|32]   holes, a bit each; 32 with flag 4
 * </pre>
 *
 * Equal patches always give equal bytes, so a push compares rows without decoding them.
 */
public final class RowFormat {

  private static final int FLAGS_OFFSET = 4;
  private static final int MANY_HEIGHTS = 1;
  private static final int MANY_MATERIALS = 2;
  private static final int HOLES = 4;
  private static final boolean[] NO_HOLES = new boolean[SIZE];

  private final byte[] blank;

  RowFormat(Tiling tiling) {
    blank = encode(new PatchBuffer(tiling));
  }

  public static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  byte[] encode(PatchBuffer patch) {
    // An array equals itself moved by one if all its values are the same.
    int flags =
        (Arrays.equals(patch.heights, 0, SIZE - 1, patch.heights, 1, SIZE) ? 0 : MANY_HEIGHTS)
            | (Arrays.equals(patch.materials, 0, SIZE - 1, patch.materials, 1, SIZE)
                ? 0
                : MANY_MATERIALS)
            | (Arrays.equals(patch.holes, NO_HOLES) ? 0 : HOLES);
    byte[] row = new byte[length(flags)];
    ByteBuffer out = littleEndian(row).putInt(0).put((byte) flags);
    int heights = count(flags, MANY_HEIGHTS);
    out.asFloatBuffer().put(patch.heights, 0, heights);
    out.position(out.position() + heights * Float.BYTES);
    for (int n = 0; n < count(flags, MANY_MATERIALS); n++) {
      out.putChar((char) patch.materials[n]);
    }
    for (int n = 0; n < SIZE && (flags & HOLES) != 0; n++) {
      if (patch.holes[n]) {
        row[out.position() + n / 8] |= (byte) (1 << n % 8);
      }
    }
    out.putInt(0, checksum(row, patch.x, patch.y));
    return row;
  }

  /** The row must be {@linkplain #isSound sound}. */
  PatchBuffer decode(byte[] row, int x, int y, PatchBuffer patch) {
    patch.clear(x, y);
    ByteBuffer in = littleEndian(row).position(FLAGS_OFFSET);
    int flags = in.get();
    if ((flags & MANY_HEIGHTS) == 0) {
      Arrays.fill(patch.heights, in.getFloat());
    } else {
      in.asFloatBuffer().get(patch.heights);
      in.position(in.position() + SIZE * Float.BYTES);
    }
    if ((flags & MANY_MATERIALS) == 0) {
      Arrays.fill(patch.materials, in.getChar());
    } else {
      Arrays.setAll(patch.materials, _ -> in.getChar());
    }
    for (int n = 0; n < SIZE && (flags & HOLES) != 0; n++) {
      patch.holes[n] = (row[in.position() + n / 8] >> n % 8 & 1) != 0;
    }
    return patch;
  }

  static boolean isSound(byte[] row, int x, int y) {
    return row.length > FLAGS_OFFSET
        && (row[FLAGS_OFFSET] & ~(MANY_HEIGHTS | MANY_MATERIALS | HOLES)) == 0
        && row.length == length(row[FLAGS_OFFSET])
        && littleEndian(row).getInt() == checksum(row, x, y);
  }

  /** Whether the row says no more than its absence would. */
  boolean isBlank(byte[] row) {
    return Arrays.equals(row, FLAGS_OFFSET, row.length, blank, FLAGS_OFFSET, blank.length);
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

  private static int count(int flags, int many) {
    return (flags & many) == 0 ? 1 : SIZE;
  }

  private static int length(int flags) {
    return FLAGS_OFFSET
        + 1
        + count(flags, MANY_HEIGHTS) * Float.BYTES
        + count(flags, MANY_MATERIALS) * Character.BYTES
        + ((flags & HOLES) == 0 ? 0 : SIZE / 8);
  }

  private static int checksum(byte[] row, int x, int y) {
    CRC32C crc = new CRC32C();
    crc.update(littleEndian(new byte[8]).putInt(x).putInt(y).array());
    crc.update(row, FLAGS_OFFSET, row.length - FLAGS_OFFSET);
    return (int) crc.getValue();
  }
}
