package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.io.SqlRegionException.Reason.DATABASE;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static dev.talus.proptest.sql.SqlWorlds.roughen;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlRegionException;
import dev.talus.io.SqlTask;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Reference;
import dev.talus.servers.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlite.SQLiteDataSource;

/** Kills, lost connections, and jobs that overlap. */
@Timeout(value = 5, unit = MINUTES)
@CampaignOnly
class SqlInterruptionTest {
  private static final String ID = "harbour";
  private static final SqlOptions EAGER = PLAIN.withInterval(Duration.ofMillis(2));

  @TempDir Path folder;

  /** Options that act once, when most rows have gone through and the job has not ended. */
  private static SqlOptions nearTheEnd(Executable action) {
    AtomicBoolean acted = new AtomicBoolean();
    return PLAIN.withProgress(
        (done, total) -> {
          if (done > total * 0.8 && !acted.getAndSet(true)) {
            Assertions.assertDoesNotThrow(action);
          }
        });
  }

  /** Pushes most of a world, says so, and waits to be killed. */
  static final class StalledPusher {
    private StalledPusher() {}

    public static void main(String[] args) throws Exception {
      Executable stall =
          () -> {
            System.out.println("stalled");
            new CountDownLatch(1).await();
          };
      World world = World.openReadOnly(Path.of(args[1]));
      new SqlDatabase(args[0]).region(ID).push(world, nearTheEnd(stall));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKilledPusherLeavesTheOldRegion(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    Path source = folder.resolve("source");
    // Over SQLite's 2 MB of cache, so that the half push reaches its file.
    int patches = engine == SqlEngine.SQLITE ? 64 : 32;
    try (World world = rough(source, 16 * patches)) {
      database.region(ID).push(world, PLAIN);
      Reference before = contentOf(world);
      roughen(world, 1);
      try (Jvm pusher = new Jvm(List.of(), StalledPusher.class, database.url(), source)) {
        assertThat(pusher.line()).isEqualTo("stalled");
      }
      assertPulls(database.region(ID), folder, before);
      assertThat(database.region(ID).push(world, PLAIN).patches())
          .isEqualTo((long) patches * patches);
      assertPulls(database.region(ID), folder, contentOf(world));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aKilledServerKeepsTheOldRegion(SqlEngine engine) throws Exception {
    SqlRegion region = engine.newDatabase(folder).region(ID);
    DatabaseServer server = engine.server();
    try (World world = rough(folder.resolve("source"), 512)) {
      region.push(world, PLAIN);
      Reference before = contentOf(world);
      roughen(world, 1);
      try {
        assertRefused(() -> region.push(world, nearTheEnd(server::kill)), DATABASE, "failed");
      } finally {
        server.start();
      }
      assertPulls(region, folder, before);
      assertThat(region.push(world, PLAIN).patches()).isEqualTo(32 * 32);
      assertPulls(region, folder, contentOf(world));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void writeBehindAndFollowOutlastTheServer(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlListener pusher = new SqlListener();
    SqlListener follower = new SqlListener();
    try (World world = rough(folder.resolve("source"), 64);
        SqlTask _ = database.region(ID).writeBehind(world, EAGER, pusher)) {
      assertThat(pusher.changes.take().version()).isEqualTo(1);
      try (World copy = pulled(database.region(ID), folder, PLAIN);
          SqlTask _ = database.region(ID).follow(copy, EAGER, follower)) {
        engine.server().kill();
        try {
          roughen(world, 1);
          assertThat(pusher.failure.get()).hasMessageContaining("the database failed");
          assertThat(follower.failure.get()).hasMessageContaining("the database failed");
        } finally {
          engine.server().start();
        }
        assertThat(follower.changes.take().version()).isEqualTo(2);
        assertHolds(copy, contentOf(world));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void closingPushesWhatIsLeftAndAConflictEndsTheTask(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlOptions daily = PLAIN.withInterval(Duration.ofDays(1));
    SqlListener heard = new SqlListener();
    try (World world = rough(folder.resolve("source"), 64);
        World other = rough(folder.resolve("other"), 64)) {
      try (SqlTask _ = database.region(ID).writeBehind(world, daily, heard)) {
        heard.changes.take();
        roughen(world, 1);
      }
      try (SqlTask task = database.region(ID).writeBehind(other, EAGER, heard)) {
        assertRefused(task::await, CONFLICT, "another world");
      }
      assertPulls(database.region(ID), folder, contentOf(world));
    }
  }

  @ParameterizedTest
  @EnumSource
  void editingGoesOnDuringAPushWhichNobodySeesBeforeItEnds(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlRegion region = database.region(ID);
    try (World world = rough(folder.resolve("source"), 256)) {
      region.push(world, PLAIN);
      Reference first = contentOf(world);
      roughen(world, 1);
      Reference second = contentOf(world);
      region.push(
          world,
          nearTheEnd(
              () -> {
                roughen(world, 2);
                assertPulls(database.region(ID), folder, first);
              }));
      assertPulls(region, folder, second);
    }
  }

  /** SQLite would make the push wait. */
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aPullDoesNotSeeAPushThatEndsMeanwhile(SqlEngine engine) throws Exception {
    SqlRegion region = engine.newDatabase(folder).region(ID);
    try (World world = rough(folder.resolve("source"), 256)) {
      region.push(world, PLAIN);
      Reference first = contentOf(world);
      roughen(world, 1);
      try (World copy = pulled(region, folder, nearTheEnd(() -> region.push(world, PLAIN)))) {
        assertHolds(copy, first);
        assertThat(region.catchUp(copy, PLAIN).version()).isEqualTo(2);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFollowerNeverShowsHalfAPush(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlRegion region = database.region(ID);
    int last = 12;
    try (World world = World.create(folder.resolve("source"), Grid.of(300, 300));
        ExecutorService threads = Executors.newCachedThreadPool()) {
      region.push(world, PLAIN);
      try (World whole = pulled(region, folder, PLAIN);
          World part = pulled(region, folder, PLAIN.withBox(7, 7, 200, 290));
          SqlTask _ = database.region(ID).follow(whole, EAGER, SqlTask.Listener.NONE);
          SqlTask _ = database.region(ID).follow(part, EAGER, SqlTask.Listener.NONE)) {
        List<Future<Boolean>> watchers =
            List.of(
                threads.submit(() -> staysLevelUntil(whole, last)),
                threads.submit(() -> staysLevelUntil(part, last)));
        for (int level = 1; level <= last; level++) {
          float height = level;
          world.edit(edit -> edit.fillHeights(0, 0, 300, 300, height));
          region.push(world, PLAIN);
        }
        for (Future<Boolean> watcher : watchers) {
          assertThat(watcher.get()).isTrue();
        }
      }
    }
  }

  private static boolean staysLevelUntil(World world, float last) throws InterruptedException {
    for (Cursor seen = Cursor.NONE; world.awaitRevisionAfter(seen, Duration.ofMinutes(1)); ) {
      try (Snapshot now = world.snapshot()) {
        HeightRange range = now.heightRange();
        assertThat(range.min()).isEqualTo(range.max());
        if (range.min() == last) {
          return true;
        }
        seen = now.cursor();
      }
    }
    return false;
  }

  @ParameterizedTest
  @EnumSource
  void aBoxFollowerSeesRowsGoWhenItsRegionIsReplaced(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    SqlRegion region = database.region(ID);
    SqlListener heard = new SqlListener();
    try (World world = rough(folder.resolve("source"), 64)) {
      region.push(world, PLAIN);
      try (World part = pulled(region, folder, PLAIN.withBox(3, 3, 40, 40))) {
        roughen(world, 1);
        region.push(world, PLAIN);
        world.edit(edit -> edit.fillHeights(0, 0, 32, 32, world.grid().defaultHeight()));
        // The listener runs between two looks, so the follower never meets the damage.
        Executable replace =
            () -> {
              database.execute("UPDATE terrain_regions SET header_crc = -1");
              region.push(world, SqlWorlds.FORCED);
            };
        SqlTask.Listener listener =
            result -> {
              if (result.version() == 2) {
                Assertions.assertDoesNotThrow(replace);
              } else {
                heard.changed(result);
              }
            };
        try (SqlTask _ = region.follow(part, EAGER, listener)) {
          assertThat(heard.changes.take().version()).isEqualTo(3);
        }
        assertHolds(part, contentOf(world, part.grid()));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneOfTwoWorldsThatRaceForANewRegionGetsIt(SqlEngine engine) throws Exception {
    SqlDatabase database = engine.newDatabase(folder);
    try (World a = rough(folder.resolve("a"), 128);
        World b = rough(folder.resolve("b"), 128);
        ExecutorService threads = Executors.newCachedThreadPool()) {
      roughen(b, 1);
      Future<Boolean> aWon = threads.submit(() -> wins(database.region(ID), a));
      boolean bWon = wins(database.region(ID), b);
      assertThat(aWon.get()).isNotEqualTo(bWon);
      assertPulls(database.region(ID), folder, contentOf(bWon ? b : a));
    }
  }

  private static boolean wins(SqlRegion region, World world) {
    try {
      return region.push(world, PLAIN).changed();
    } catch (SqlRegionException e) {
      assertThat(e.reason()).as(e.getMessage()).isEqualTo(CONFLICT);
      return false;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aRefusedLoginDoesNotShowThePassword(SqlEngine engine) throws Exception {
    String url = engine.newDatabase(folder).url().replaceAll("password=.*", "password=hunter2");
    assertThatExceptionOfType(SqlRegionException.class)
        .isThrownBy(() -> new SqlDatabase(url).region(ID).pull(folder.resolve("copy"), PLAIN))
        .withMessageContaining("talus")
        .satisfies(e -> assertThat(Throwables.getStackTrace(e)).doesNotContain("hunter2"));
  }

  @Test
  void aDriverThatQuotesItsUrlDoesNotShowThePassword() {
    SQLiteDataSource source =
        new SQLiteDataSource() {
          @Override
          public Connection getConnection() throws SQLException {
            throw new SQLException(
                "no driver for jdbc:x://me:hunter2@host/db?password=hunter2&a=b");
          }
        };
    assertThatExceptionOfType(SqlRegionException.class)
        .isThrownBy(() -> SqlRegion.openSimRegions(source))
        .withMessageContaining("jdbc:x://***@host/db?password=***&a=b")
        .satisfies(e -> assertThat(Throwables.getStackTrace(e)).doesNotContain("hunter2"));
  }
}
