package dev.talus.proptest.sql;

import dev.talus.io.SqlRegion;
import dev.talus.io.SqlTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps what a task tells, for a test to wait on. */
final class SqlListener implements SqlTask.Listener {
  final BlockingQueue<SqlRegion.Result> changes = new LinkedBlockingQueue<>();
  final CompletableFuture<Exception> failure = new CompletableFuture<>();

  @Override
  public void changed(SqlRegion.Result result) {
    changes.add(result);
  }

  @Override
  public void retrying(Exception e) {
    failure.complete(e);
  }
}
