package dev.talus.io.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Cursor;
import dev.talus.Edit;
import dev.talus.Encoding;
import dev.talus.Snapshot;
import dev.talus.io.Setting;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.text.Hint;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of a follower's properties with its region's. The base is what the region had
 * at the last catch-up. A world has no room for a second copy of its properties, so the {@link
 * PullRecord} keeps a checksum of each name and value.
 */
final class PropertyMerge {
  /** Stands for a base that did not fit the world. */
  private static final String UNKNOWN = "?";

  private static final int ENTRY_BYTES = 2 * Integer.BYTES;

  private final SortedMap<String, String> local;
  private final SortedMap<String, String> remote;
  private final SortedMap<String, String> merged = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  /** The base maps the checksums of names to those of values, and is null if it is unknown. */
  PropertyMerge(
      SortedMap<String, String> local,
      SortedMap<String, String> remote,
      @Nullable Map<Integer, Integer> base,
      boolean force) {
    this.local = local;
    this.remote = remote;
    Set<String> names = new TreeSet<>(local.keySet());
    names.addAll(remote.keySet());
    for (String name : names) {
      String value = base == null ? withoutBase(name) : choose(name, base.get(hash(name)), force);
      if (value != null) {
        merged.put(name, value);
      }
    }
  }

  /** The merge for a world as it is now. */
  static PropertyMerge of(Snapshot now, String region, RegionHeader header, boolean force) {
    SortedMap<String, String> local = PullRecord.otherProperties(now);
    return new PropertyMerge(local, header.properties(), base(now, region, header), force);
  }

  private static @Nullable Map<Integer, Integer> base(
      Snapshot now, String region, RegionHeader header) {
    PullRecord pulled = PullRecord.in(now, region);
    if (pulled == null) {
      return null;
    }
    if (pulled.matches(header)) {
      return hashes(header.properties());
    }
    if (!pulled.base().isEmpty()) {
      return decode(pulled.base());
    }
    // A record without a base, as 0.1.0 wrote, dates from when the world had just the region's.
    Cursor then = new Cursor(now.cursor().world(), pulled.revision());
    return now.changedSince(then).propertiesChanged()
        ? null
        : hashes(PullRecord.otherProperties(now));
  }

  private @Nullable String choose(String name, @Nullable Integer base, boolean force) {
    String ours = local.get(name);
    String theirs = remote.get(name);
    if (base == null && theirs == null) {
      return ours;
    }
    if (force || is(ours, base)) {
      return theirs;
    }
    if (!is(theirs, base) && !Objects.equals(ours, theirs)) {
      notes.add(
          "property '%s' has changed both here and in the region, so it stays as it is here; %s takes the region's"
              .formatted(name, Hint.of(Setting.FORCE, true)));
    }
    return ours;
  }

  /** Nothing tells who changed a value, so the region decides, but only for names that it has. */
  private @Nullable String withoutBase(String name) {
    String ours = local.get(name);
    String theirs = remote.get(name);
    if (theirs == null) {
      notes.add("property '%s' stays, although the region does not have it".formatted(name));
      return ours;
    }
    if (ours != null && !ours.equals(theirs)) {
      notes.add("property '%s' was '%s' here, and is now the region's".formatted(name, ours));
    }
    return theirs;
  }

  private static boolean is(@Nullable String value, @Nullable Integer hash) {
    return value == null ? hash == null : hash != null && hash == hash(value);
  }

  List<String> notes() {
    return notes;
  }

  /** Whether {@link #apply} would leave the properties and the recorded base as they are. */
  boolean isSettled(PullRecord pulled) {
    return merged.equals(local) && baseText().equals(pulled.base());
  }

  /** Stores the merged properties, and the record of the version that the edit's revision holds. */
  void apply(Edit edit, String region, Download download, TownMark town, long revision)
      throws SqlRefusal {
    if (Encoding.of(merged).length > PullRecord.MAX_OTHER_BYTES) {
      throw new SqlRefusal(
          Reason.UNSUITABLE,
          "this world's own properties and the region's take over %s bytes together: remove some"
              .formatted(PullRecord.MAX_OTHER_BYTES));
    }
    PullRecord record =
        PullRecord.of(region, download.header(), revision, download.digest(), baseText(), town);
    List.copyOf(edit.properties().keySet()).forEach(edit::removeProperty);
    merged.forEach(edit::setProperty);
    edit.setProperty(PullRecord.PROPERTY, record.text());
  }

  private String baseText() {
    byte[] bytes = new byte[remote.size() * ENTRY_BYTES];
    ByteBuffer out = ByteBuffer.wrap(bytes);
    remote.forEach((name, value) -> out.putInt(hash(name)).putInt(hash(value)));
    String text = "=" + Base64.getEncoder().encodeToString(bytes);
    if (Encoding.of(merged).length + text.length() <= PullRecord.MAX_OTHER_BYTES) {
      return text;
    }
    return merged.equals(remote) ? "" : UNKNOWN;
  }

  private static @Nullable Map<Integer, Integer> decode(String text) {
    if (text.equals(UNKNOWN)) {
      return null;
    }
    try {
      Map<Integer, Integer> hashes = new HashMap<>();
      ByteBuffer in = ByteBuffer.wrap(Base64.getDecoder().decode(text.substring(1)));
      while (in.remaining() >= ENTRY_BYTES) {
        hashes.put(in.getInt(), in.getInt());
      }
      return hashes;
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  private static Map<Integer, Integer> hashes(Map<String, String> properties) {
    Map<Integer, Integer> hashes = new HashMap<>();
    properties.forEach((name, value) -> hashes.put(hash(name), hash(value)));
    return hashes;
  }

  private static int hash(String text) {
    CRC32C crc = new CRC32C();
    crc.update(text.getBytes(UTF_8));
    return (int) crc.getValue();
  }
}
