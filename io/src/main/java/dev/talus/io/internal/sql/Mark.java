package dev.talus.io.internal.sql;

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
 */
record Mark(long version, UUID source, long digest, long revision, long ownDigest, String region) {
  static final String PROPERTY = "sql.pulled";

  /** What a world's 32,000 bytes of properties leave beside the longest mark. */
  static final int MAX_OTHER_BYTES = 31_500;

  static Mark of(String region, Header header, long revision, long ownDigest) {
    return new Mark(
        header.version(), header.source().world(), header.digest(), revision, ownDigest, region);
  }

  /** Null if the world was not pulled from this region. */
  static @Nullable Mark in(Terrain terrain, String region) {
    String[] words = terrain.properties().getOrDefault(PROPERTY, "").split(" ", 6);
    if (words.length < 6 || !words[5].equals(region)) {
      return null;
    }
    try {
      return new Mark(
          Long.parseLong(words[0]),
          UUID.fromString(words[1]),
          Long.parseLong(words[2]),
          Math.max(0, Long.parseLong(words[3])),
          Long.parseLong(words[4]),
          region);
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  /** The properties that belong to the region. */
  static SortedMap<String, String> otherProperties(Terrain terrain) {
    SortedMap<String, String> properties = new TreeMap<>(terrain.properties());
    properties.remove(PROPERTY);
    return properties;
  }

  /** Whether the region has not moved on. */
  boolean matches(Header header) {
    return version == header.version()
        && digest == header.digest()
        && source.equals(header.source().world());
  }

  String text() {
    return "%s %s %s %s %s %s".formatted(version, source, digest, revision, ownDigest, region);
  }
}
