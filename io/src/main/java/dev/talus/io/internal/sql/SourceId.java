package dev.talus.io.internal.sql;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import java.util.UUID;

/**
 * Names one copy of a world's files in a database. It is the high half of the world's identity,
 * which copies share, and then the copy's id, so it fits the column that format 1 has for an
 * identity.
 */
public final class SourceId {
  private SourceId() {}

  /** The snapshot's cursor as a database records it. */
  public static Cursor of(Snapshot now) {
    UUID world = now.cursor().world();
    return new Cursor(new UUID(world.getMostSignificantBits(), now.copyId()), now.revision());
  }

  /** Whether the source is this world or a copy of its files. */
  static boolean isSameWorld(Cursor source, Snapshot now) {
    return source.world().getMostSignificantBits() == now.cursor().world().getMostSignificantBits();
  }

  /**
   * Whether the source's revision is the snapshot's or led to it. 0.1.0 recorded the bare identity.
   */
  public static boolean isAncestor(Cursor source, Snapshot now) {
    return now.descendsFrom(source)
        || (isSameWorld(source, now)
            && now.descendsFrom(source.world().getLeastSignificantBits(), source.revision()));
  }
}
