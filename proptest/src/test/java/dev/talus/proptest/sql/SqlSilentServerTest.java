package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.io.SqlRegionException.Reason.DATABASE;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.raise;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static dev.talus.proptest.sql.SqlWorlds.roughen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlRegionException;
import dev.talus.io.SqlTask;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.servers.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A database that keeps its connections open and stops answering. */
@Timeout(120)
@CampaignOnly
class SqlSilentServerTest {
  private static final String ID = "harbour";
  private static final SqlOptions EAGER = PLAIN.withInterval(Duration.ofMillis(2));

  /** Well under the default timeout. */
  private static final Duration SOON = Duration.ofSeconds(10);

  @TempDir Path folder;

  private static SqlOptions hasty() {
    return EAGER.withTimeout(Duration.ofMillis(400));
  }

  /** Acts once, when the first strip of rows has gone through. */
  private static SqlOptions midway(SqlOptions options, Executable action) {
    AtomicBoolean acted = new AtomicBoolean();
    return options.withProgress(
        (_, _) -> {
          if (!acted.getAndSet(true)) {
            assertDoesNotThrow(action);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aStalledFollowerHoldsNoLockAndCloses(SqlEngine engine) throws Exception {
    SqlRegion region = engine.newDatabase(folder).region(ID);
    DatabaseServer server = engine.server();
    try (World world = rough(folder.resolve("source"), 64)) {
      region.push(world, PLAIN);
      try (World copy = pulled(region, folder, PLAIN)) {
        region.catchUp(copy, PLAIN);
        roughen(world, 1);
        region.push(world, PLAIN);
        CountDownLatch frozen = new CountDownLatch(1);
        Executable freeze =
            () -> {
              server.freeze();
              frozen.countDown();
            };
        try (SqlTask task = region.follow(copy, midway(EAGER, freeze), SqlTask.Listener.NONE)) {
          try {
            frozen.await();
            copy.edit(Duration.ofSeconds(1), edit -> edit.setProperty("own", "1"));
            assertTimeoutPreemptively(SOON, task::close);
          } finally {
            server.thaw();
          }
        }
        region.catchUp(copy, PLAIN);
        assertHolds(copy, contentOf(world));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void tasksTimeOutAndTryAgain(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlListener pusher = new SqlListener();
    SqlListener follower = new SqlListener();
    try (World world = rough(folder.resolve("source"), 64)) {
      database.region(ID).push(world, PLAIN);
      try (World copy = pulled(database.region(ID), folder, PLAIN)) {
        SqlTask closed = database.region(ID).writeBehind(world, hasty(), SqlTask.Listener.NONE);
        try (SqlTask _ = database.region(ID).follow(copy, hasty(), follower)) {
          engine.server().freeze();
          try {
            roughen(world, 1);
            SqlTask saving = database.region(ID).writeBehind(world, hasty(), pusher);
            assertTimeoutPreemptively(
                SOON, () -> assertRefused(closed::close, DATABASE, "the database failed"));
            assertThat(pusher.failure.get()).hasMessageContaining("did not answer within 0.4 s");
            assertThat(follower.failure.get()).hasMessageContaining("the database failed");
            engine.server().thaw();
            assertThat(follower.changes.take().version()).isEqualTo(2);
            closeAllowingASlowServer(saving);
          } finally {
            engine.server().thaw();
          }
        }
        assertHolds(copy, contentOf(world));
      }
    }
  }

  /** On a busy machine the answer to a commit may come after so short a timeout. */
  private static void closeAllowingASlowServer(SqlTask task) {
    try {
      task.close();
    } catch (SqlRegionException e) {
      assertThat(e.reason()).isEqualTo(DATABASE);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aCallersOwnPushTimesOutAndChangesNothing(SqlEngine engine) throws Exception {
    SqlRegion region = engine.newDatabase(folder).region(ID);
    DatabaseServer server = engine.server();
    try (World world = rough(folder.resolve("source"), 64)) {
      region.push(world, PLAIN);
      roughen(world, 1);
      SqlOptions stalling = midway(hasty(), server::freeze);
      try {
        assertTimeoutPreemptively(
            SOON, () -> assertRefused(() -> region.push(world, stalling), DATABASE, "failed"));
      } finally {
        server.thaw();
      }
      assertThat(region.push(world, PLAIN).patches()).isEqualTo(16);
      assertPulls(region, folder, contentOf(world));
    }
  }

  @Test
  void aFollowerThatWaitsForSqlitesLockCloses() throws Exception {
    SqlDatabase database = SqlEngine.SQLITE.newDatabase(folder);
    try (World world = rough(folder.resolve("source"), 32)) {
      database.region(ID).push(world, PLAIN);
      try (World copy = pulled(database.region(ID), folder, PLAIN);
          Connection other = database.source().getConnection();
          Statement statement = other.createStatement()) {
        statement.execute("BEGIN EXCLUSIVE");
        SqlListener heard = new SqlListener();
        SqlTask task = database.region(ID).follow(copy, hasty(), heard);
        assertThat(heard.failure.get()).hasMessageContaining("did not answer");
        assertTimeoutPreemptively(SOON, task::close);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatHappensToAFollowerWhileRowsAreFetchedIsNotOverwritten(SqlEngine engine)
      throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlRegion region = database.region(ID);
    try (World world = rough(folder.resolve("source"), 64)) {
      region.push(world, PLAIN);
      try (World copy = pulled(region, folder, PLAIN)) {
        region.catchUp(copy, PLAIN);
        roughen(world, 1);
        region.push(world, PLAIN);
        SqlOptions overtaken = midway(PLAIN, () -> database.region(ID).catchUp(copy, PLAIN));
        assertThat(region.catchUp(copy, overtaken).changed()).isFalse();
        assertHolds(copy, contentOf(world));

        roughen(world, 2);
        region.push(world, PLAIN);
        SqlOptions edited = midway(PLAIN, () -> raise(copy, 3, 3));
        assertRefused(() -> region.catchUp(copy, edited), CONFLICT, "has been edited");
      }
    }
  }
}
