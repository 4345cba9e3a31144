package dev.talus.internal.store.control;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.Fold;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/**
 * What never changes about a world: the start of its control file, little-endian.
 *
 * <pre>
 *  0  "TALUSWLD"
 *  8  int32 format version in which the world was created
 * 12  2 x int64 identity
 * 28  x, then y: int32 first index, int32 samples, double origin, double step
 * 76  int32 fold, int32 clamp, float default height
 * 88  int32 CRC-32C of the bytes before it
 * </pre>
 */
public record WorldHeader(UUID identity, PageGrid grid) {
  static final int VERSION = 2;
  static final int BYTES = 92;

  private static final byte[] MAGIC = "TALUSWLD".getBytes(US_ASCII);

  /** In the order of their codes. */
  private static final List<Fold> FOLDS = List.of(Fold.MAIN, Fold.ANTI, Fold.CHECKERBOARD);

  private static final int CHECKSUM_OFFSET = BYTES - Integer.BYTES;

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).order(LITTLE_ENDIAN).put(MAGIC).putInt(VERSION);
    out.putLong(identity.getMostSignificantBits()).putLong(identity.getLeastSignificantBits());
    for (GridAxis axis : new GridAxis[] {grid.x(), grid.y()}) {
      out.putInt(axis.first()).putInt(axis.samples());
      out.putDouble(axis.origin()).putDouble(axis.step());
    }
    out.putInt(FOLDS.indexOf(grid.fold()))
        .putInt(grid.clamp() ? 1 : 0)
        .putFloat(grid.defaultHeight());
    return out.putInt(Checksums.crc32c(out.array(), 0, CHECKSUM_OFFSET)).array();
  }

  static WorldHeader decode(byte[] bytes, Path file) {
    if (bytes.length < BYTES || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw Failures.damaged(file, "it does not start with a Talus header");
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(MAGIC.length);
    requireKnown(in.getInt(), file);
    if (in.getInt(CHECKSUM_OFFSET) != Checksums.crc32c(bytes, 0, CHECKSUM_OFFSET)) {
      throw Failures.damaged(file, "its header fails its checksum");
    }
    UUID identity = new UUID(in.getLong(), in.getLong());
    return new WorldHeader(
        identity,
        new PageGrid(axis(in), axis(in), FOLDS.get(in.getInt()), in.getInt() != 0, in.getFloat()));
  }

  static void requireKnown(int version, Path file) {
    Failures.requireKnown(version, VERSION, file);
  }

  private static GridAxis axis(ByteBuffer in) {
    return new GridAxis(in.getInt(), in.getInt(), in.getDouble(), in.getDouble());
  }
}
