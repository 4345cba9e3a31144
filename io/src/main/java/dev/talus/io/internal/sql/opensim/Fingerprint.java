package dev.talus.io.internal.sql.opensim;

import dev.talus.Area;
import dev.talus.io.internal.sql.RowFormat;
import java.util.HexFormat;

/** A checksum of a region's heights that does not depend on the layout of its blob. */
final class Fingerprint {
  /** Holds the fingerprint of the blob that a world was migrated from, and that region's id. */
  static final String PROPERTY = "sql.migrated";

  private long sum;

  /** Adds a row or a column of the blob. */
  void add(Area line, float[] heights) {
    for (int n = 0; n < heights.length; n++) {
      int i = line.i() + n % line.columns();
      int j = line.j() + n / line.columns();
      long bits = Integer.toUnsignedLong(Float.floatToIntBits(heights[n]));
      sum += RowFormat.mix((long) j << 48 | (long) i << 32 | bits);
    }
  }

  String text(String region) {
    return HexFormat.of().toHexDigits(sum) + " " + region;
  }
}
