package dev.talus.io;

import dev.talus.io.internal.sql.Pusher;
import dev.talus.io.internal.sql.jdbc.Database;
import dev.talus.io.internal.sql.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Pushes whenever the world has a new revision, and once more at the end. */
final class WriteBehindJob implements SqlTask.Job {
  private final Database database;
  private final Pusher pusher;
  private final SqlOptions options;
  private final SqlTask.Listener listener;
  private boolean first = true;

  WriteBehindJob(DataSource source, Pusher pusher, SqlOptions options, SqlTask.Listener listener) {
    this.database = Database.forTask(source, options.timeout);
    this.pusher = pusher;
    this.options = options;
    this.listener = listener;
  }

  @Override
  public void step() throws SqlRegionException {
    if (first || pusher.isBehind()) {
      SqlRegion.Result result = SqlRegionException.calling(this::push);
      first = false;
      if (result.changed()) {
        listener.changed(result);
      }
    }
  }

  private SqlRegion.Result push() throws SQLException, IOException {
    try (Session session = database.open()) {
      return pusher.push(session, first && options.force, options.progress);
    }
  }

  @Override
  public void finish() throws SqlRegionException {
    step();
  }
}
