package dev.talus.io;

import dev.talus.io.internal.sql.Follower;
import dev.talus.io.internal.sql.Outcome;
import dev.talus.io.internal.sql.Session;
import java.io.IOException;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Polls on one connection, because a source that is no pool would log in for every poll. */
final class Following implements SqlTask.Job {
  private final DataSource source;
  private final Follower follower;
  private final SqlOptions options;
  private final SqlTask.Listener listener;
  private @Nullable Session session;

  Following(DataSource source, Follower follower, SqlOptions options, SqlTask.Listener listener) {
    this.source = source;
    this.follower = follower;
    this.options = options;
    this.listener = listener;
  }

  @Override
  public void step() throws SqlRegionException {
    Outcome outcome = SqlRegionException.calling(this::poll);
    if (outcome.changed()) {
      listener.changed(new SqlRegion.Result(outcome));
    }
  }

  private Outcome poll() throws SQLException, IOException {
    if (session == null) {
      session = Session.open(source);
    }
    try {
      return follower.catchUp(session, options.force, options.progress);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
