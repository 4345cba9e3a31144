package dev.talus.io.internal.sql;

import static dev.talus.io.internal.sql.RowFormat.littleEndian;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Cursor;
import dev.talus.Encoding;
import dev.talus.Grid;
import dev.talus.io.internal.sql.town.TownSummary;
import java.util.SortedMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code terrain_regions}, less its list of patches.
 *
 * @param version 1 after the first push, and one more for each that changed something
 * @param source the snapshot that was last pushed
 * @param digest the sum of the {@linkplain RowFormat#term terms} of all patches
 * @param town null for a region that has never had one, which stays in format 1
 */
record RegionHeader(
    long version,
    Cursor source,
    long digest,
    Grid grid,
    SortedMap<String, String> properties,
    @Nullable TownSummary town) {
  /** The newest format, and the first with a town. */
  static final int TOWN_FORMAT = 2;

  int format() {
    return town == null ? 1 : TOWN_FORMAT;
  }

  TownSummary townOrEmpty() {
    return town == null ? TownSummary.EMPTY : town;
  }

  RegionHeader withTown(TownSummary summary) {
    return new RegionHeader(version, source, digest, grid, properties, summary);
  }

  long checksum() {
    CRC32C crc = new CRC32C();
    crc.update(source.world().toString().getBytes(UTF_8));
    crc.update(
        littleEndian(new byte[3 * Long.BYTES])
            .putLong(source.revision())
            .putLong(version)
            .putLong(digest)
            .array());
    crc.update(Encoding.of(grid));
    crc.update(Encoding.of(properties));
    if (town != null) {
      crc.update(
          littleEndian(new byte[4 * Long.BYTES])
              .putLong(town.placements())
              .putLong(town.idSum())
              .putLong(town.digest())
              .putLong(town.lastId())
              .array());
    }
    return crc.getValue();
  }
}
