package dev.talus.internal.delta;

import dev.talus.Cursor;
import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.internal.store.Revision;
import java.util.Map;
import java.util.UUID;

/**
 * How far a replica has got, and so which delta it can take. It is kept as a property, so it
 * commits with what it describes.
 *
 * @param reached the source's cursor
 * @param revision the replica's own, in which it reached that
 */
public record ReplicaRecord(Cursor reached, long revision) {
  public static final String PROPERTY = "delta.reached";

  /** What a world's 32,000 bytes of properties leave beside the longest record. */
  static final int MAX_OTHER_BYTES = 31_900;

  /** Of a world that no delta has reached. */
  private static final ReplicaRecord NONE = new ReplicaRecord(Cursor.NONE, 0);

  private static final String WAY_OUT =
      "overwriting() a delta from Cursor.NONE replaces all that it holds";

  public static ReplicaRecord in(Map<String, String> properties) {
    String[] words = properties.getOrDefault(PROPERTY, "").split(" ", -1);
    try {
      return words.length != 3
          ? NONE
          : new ReplicaRecord(
              new Cursor(UUID.fromString(words[0]), Long.parseLong(words[1])),
              Long.parseLong(words[2]));
    } catch (IllegalArgumentException _) {
      // Somebody has set the property by hand, which counts as an edit.
      return NONE;
    }
  }

  String text() {
    return reached.world() + " " + reached.revision() + " " + revision;
  }

  /** Refuses a delta that would lose something, or leave the world unlike its source. */
  void requireNext(DeltaHeader delta, Revision world) throws DeltaException {
    if (world.propertiesRevision() != revision
        || world.townRevision() > revision
        || world.patchesChangedAfter(revision).count() > 0) {
      String when = equals(NONE) ? "and is no replica" : "since its last delta";
      throw new DeltaException(
          Reason.EDITED, "this world has been edited %s; %s".formatted(when, WAY_OUT));
    }
    if (equals(NONE)) {
      if (!delta.afresh()) {
        throw new DeltaException(
            Reason.OUT_OF_ORDER,
            "this world is new and needs a delta from Cursor.NONE, but this one starts at revision "
                + delta.from().revision());
      }
      return;
    }
    // A source may take a new identity and keep its history, so either end may name it.
    if (!isOfSource(delta.to()) && (delta.afresh() || !isOfSource(delta.from()))) {
      throw new DeltaException(
          Reason.OTHER_WORLD,
          "the delta is of world %s, and this is a replica of %s; %s"
              .formatted(delta.to().world(), reached.world(), WAY_OUT));
    }
    if (!delta.from().equals(reached)) {
      throw new DeltaException(
          Reason.OUT_OF_ORDER,
          "the delta leads from %s to revision %s, and this world has %sreached revision %s"
              .formatted(
                  delta.from().equals(Cursor.NONE)
                      ? "Cursor.NONE"
                      : "revision " + delta.from().revision(),
                  delta.to().revision(),
                  delta.to().revision() <= reached.revision() ? "already " : "",
                  reached.revision()));
    }
  }

  private boolean isOfSource(Cursor cursor) {
    return cursor.world().equals(reached.world());
  }
}
