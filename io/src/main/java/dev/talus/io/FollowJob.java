package dev.talus.io;

import dev.talus.io.internal.sql.Follower;
import dev.talus.io.internal.sql.jdbc.Database;
import dev.talus.io.internal.sql.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Polls on one connection, because a source that is no pool would log in for every poll. */
final class FollowJob implements SqlTask.Job {
  private final Database database;
  private final Follower follower;
  private final SqlOptions options;
  private final SqlTask.Listener listener;
  private @Nullable Session session;

  FollowJob(DataSource source, Follower follower, SqlOptions options, SqlTask.Listener listener) {
    this.database = Database.forTask(source, options.timeout);
    this.follower = follower;
    this.options = options;
    this.listener = listener;
  }

  @Override
  public void step() throws SqlRegionException {
    SqlRegion.Result result = SqlRegionException.calling(this::poll);
    if (result.changed()) {
      listener.changed(result);
    }
  }

  private SqlRegion.Result poll() throws SQLException, IOException {
    if (session == null) {
      session = database.open();
    }
    try {
      return follower.catchUp(session, options.force, options.progress);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  @Override
  public void cancel() {
    database.cancel();
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
