package dev.talus;

import java.util.Objects;
import java.util.UUID;

/**
 * How far a consumer of changes has got: one revision of one world. It holds nothing open, so it
 * can be stored anywhere and used in another process, after a crash or after compaction. If a power
 * cut loses its revision, no later one gets that number, and its changes start afresh.
 *
 * @param world the world's {@link World#identity}
 * @param revision 0 or more
 * @see Snapshot#changedSince
 */
public record Cursor(UUID world, long revision) {
  /** For a consumer that has seen nothing yet. It belongs to no world. */
  public static final Cursor NONE = new Cursor(new UUID(0, 0), 0);

  /**
   * Names a revision of a world.
   *
   * @throws IllegalArgumentException if the revision is negative
   */
  public Cursor {
    Objects.requireNonNull(world);
    if (revision < 0) {
      throw new IllegalArgumentException("a revision is 0 or more, not " + revision);
    }
  }
}
