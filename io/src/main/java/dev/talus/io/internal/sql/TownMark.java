package dev.talus.io.internal.sql;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The town that a pulled world last took from its region. It stays behind the rest of the {@link
 * PullRecord} while the world has a town of its own.
 *
 * @param version the region's
 * @param digest the region's town's
 * @param ownDigest the world's town's at that point, which for a box is not the region's
 * @param lastId the greatest id that the region had used
 */
record TownMark(long version, long digest, long ownDigest, long lastId) {
  /** Of a world whose region has had no town. */
  static final TownMark NONE = new TownMark(0, 0, 0, 0);

  /** Text that is no mark gives {@link #NONE}, by which any town counts as the world's own. */
  static TownMark parse(String text) {
    try {
      long[] words =
          Arrays.stream(text.split(" ")).mapToLong(w -> Long.parseUnsignedLong(w, 16)).toArray();
      return words.length == 4 ? new TownMark(words[0], words[1], words[2], words[3]) : NONE;
    } catch (NumberFormatException _) {
      return NONE;
    }
  }

  String text() {
    return LongStream.of(version, digest, ownDigest, lastId)
        .mapToObj(Long::toHexString)
        .collect(joining(" "));
  }
}
