package dev.talus.io.internal.sql;

import dev.talus.Delta;
import dev.talus.Terrain;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a pulled world came from. It is kept as a property, so it commits with what it describes.
 *
 * @param source the world that had pushed this version
 * @param digest the region's
 * @param revision the pulled world's, once it held this version
 * @param ownDigest the pulled world's at that revision, which for a box is not the region's
 * @param base the region's properties at that version, as {@link PropertyMerge} writes them, or
 *     empty
 * @param town what the world last took of the region's town
 */
record PullRecord(
    long version,
    UUID source,
    long digest,
    long revision,
    long ownDigest,
    String region,
    String base,
    TownMark town) {
  static final String PROPERTY = "sql.pulled";

  /** What a world's 32,000 bytes of properties leave beside the longest record without a base. */
  static final int MAX_OTHER_BYTES = 31_500;

  static PullRecord of(
      String region,
      RegionHeader header,
      long revision,
      long ownDigest,
      String base,
      TownMark town) {
    return new PullRecord(
        header.version(),
        header.source().world(),
        header.digest(),
        revision,
        ownDigest,
        region,
        base,
        town);
  }

  /** Null if the world was not pulled from this region. */
  static @Nullable PullRecord in(Terrain terrain, String region) {
    // A region's id may hold spaces, but no tab.
    String[] parts = terrain.properties().getOrDefault(PROPERTY, "").split("\t", 3);
    String[] words = parts[0].split(" ", 6);
    if (words.length < 6 || !words[5].equals(region)) {
      return null;
    }
    try {
      return new PullRecord(
          Long.parseLong(words[0]),
          UUID.fromString(words[1]),
          Long.parseLong(words[2]),
          Math.max(0, Long.parseLong(words[3])),
          Long.parseLong(words[4]),
          region,
          parts.length > 1 ? parts[1] : "",
          parts.length > 2 ? TownMark.parse(parts[2]) : TownMark.NONE);
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  /** What a world last took of a region's town. */
  static TownMark townIn(Terrain terrain, String region) {
    PullRecord record = in(terrain, region);
    return record == null ? TownMark.NONE : record.town();
  }

  /** The properties that belong to the region: all but the records of what a world follows. */
  static SortedMap<String, String> otherProperties(Terrain terrain) {
    SortedMap<String, String> properties = new TreeMap<>(terrain.properties());
    properties.remove(PROPERTY);
    properties.remove(Delta.PROPERTY);
    return properties;
  }

  /** Whether the region has not moved on. */
  boolean matches(RegionHeader header) {
    return version == header.version()
        && digest == header.digest()
        && source.equals(header.source().world());
  }

  String text() {
    String words =
        "%s %s %s %s %s %s".formatted(version, source, digest, revision, ownDigest, region);
    if (!town.equals(TownMark.NONE)) {
      return words + "\t" + base + "\t" + town.text();
    }
    return base.isEmpty() ? words : words + "\t" + base;
  }
}
