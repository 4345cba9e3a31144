package dev.talus.jme;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import java.util.List;

/** Keeps a cursor, and brings some followers up to each snapshot that it is given. */
final class ChangeFeed {
  /** It remembers its unfinished work, so the update after one that failed loses nothing. */
  interface Follower {
    /** Learns that anything may have changed, even the grid. */
    void startAfresh();

    void note(Changes changes);

    /** Does what it has noted, and what the move of the centre to (x, y) calls for. */
    void refresh(Snapshot now, double x, double y);

    /** Lets go of everything. */
    void close();
  }

  private final List<Follower> followers;
  private Cursor seen = Cursor.NONE;
  private boolean closed;

  ChangeFeed(Follower... followers) {
    this.followers = List.of(followers);
  }

  void update(Snapshot now, double[] centre) {
    if (closed) {
      throw new IllegalStateException("there can be no update after close");
    }
    Cursor cursor = now.cursor();
    if (!cursor.equals(seen)) {
      Changes changes = now.descendsFrom(seen) ? now.changedSince(seen) : null;
      for (Follower follower : followers) {
        if (changes == null) {
          follower.startAfresh();
        } else {
          follower.note(changes);
        }
      }
      seen = cursor;
    }
    for (Follower follower : followers) {
      follower.refresh(now, centre[0], centre[1]);
    }
  }

  void close() {
    closed = true;
    followers.forEach(Follower::close);
  }
}
