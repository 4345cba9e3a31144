package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.crate;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static dev.talus.proptest.sql.SqlWorlds.townOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.World;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlTask;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Churn;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Removals that the world or the database has forgotten still reach every copy. */
@CampaignOnly
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
@Timeout(120)
class SqlRemovalsTest {
  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlDatabase database;
  @AutoClose private World world;

  @BeforeEach
  void pushFourCrates() throws Exception {
    database = engine.newDatabase(folder);
    world = rough(folder.resolve("source"), 32);
    world.edit(edit -> IntStream.of(5, 10, 15, 25).forEach(x -> edit.place(crate(x, 5))));
    region().push(world, PLAIN);
  }

  private SqlRegion region() throws SQLException {
    return database.region("harbour");
  }

  @Test
  void aPushFindsWhatTheWorldHasForgotten() throws Exception {
    try (World follower = pulled(region(), folder, PLAIN)) {
      world.publish(edit -> edit.remove(2));
      world.publish(Churn::forgetRemovals);
      SqlRegion.Result pushed = region().push(world, PLAIN);
      assertThat(pushed.placements()).isOne();
      assertThat(pushed.notes()).isEmpty();
      region().catchUp(follower, PLAIN);
      assertThat(townOf(follower)).isEqualTo(townOf(world)).containsOnlyKeys(1L, 3L, 4L);
    }
  }

  @Test
  void aCopyThatHasForgottenRemovalsDeletesNothingOfTheOriginals() throws Exception {
    world.close();
    PathUtils.copyDirectory(folder.resolve("source"), folder.resolve("copy"));
    world = World.open(folder.resolve("source"));
    world.edit(edit -> edit.place(crate(9, 9)));
    region().push(world, PLAIN);
    try (World copy = World.open(folder.resolve("copy"))) {
      copy.publish(edit -> edit.setProperty("a", "b"));
      copy.publish(edit -> Churn.placeAndRemove(edit, 1));
      copy.publish(Churn::forgetRemovals);
      assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
    }
  }

  @Test
  void aFollowerWithATownOfItsOwnDoesNotBringBackAnExpiredRemoval() throws Exception {
    try (World follower = pulled(region(), folder, PLAIN)) {
      follower.edit(edit -> edit.place(crate(9, 9)));
      world.edit(edit -> edit.remove(2));
      region().push(world, PLAIN);
      database.execute("DELETE FROM terrain_placements WHERE mesh_hash = ''");
      region().catchUp(follower, PLAIN);
      assertRefused(() -> region().push(follower, PLAIN), CONFLICT, "has not followed");
    }
  }

  /** A box has no digest, and trusts versions while its connection lasts. So it is held up. */
  @Test
  void rowsOfRemovalsExpireAndFollowersThatMissedThemCatchUp() throws Exception {
    assumeTrue(engine == SqlEngine.SQLITE, "a thousand pushes to a server take too long");
    SqlRegion pusher = region();
    Semaphore arrived = new Semaphore(0);
    Semaphore mayGoOn = new Semaphore(0);
    SqlTask.Listener stalling =
        _ -> {
          arrived.release();
          mayGoOn.acquireUninterruptibly();
        };
    try (World whole = pulled(region(), folder, PLAIN);
        World part = pulled(region(), folder, PLAIN.withBox(0, 0, 18, 20));
        SqlTask _ = region().follow(part, PLAIN.withInterval(Duration.ofMillis(2)), stalling)) {
      try {
        world.publish(edit -> edit.move(1, crate(5, 6)));
        pusher.push(world, PLAIN);
        arrived.acquire();
        world.publish(edit -> edit.remove(2));
        for (int n = 0; n <= 1024; n++) {
          assertThat(database.count("terrain_placements")).isEqualTo(4);
          String step = Integer.toString(n);
          world.publish(edit -> edit.setProperty("step", step));
          pusher.push(world, PLAIN);
        }
        assertThat(database.count("terrain_placements")).isEqualTo(3);
      } finally {
        mayGoOn.release(Integer.MAX_VALUE / 2);
      }
      arrived.acquire();
      assertThat(townOf(part)).containsOnlyKeys(1L, 3L);
      region().catchUp(whole, PLAIN);
      assertThat(townOf(whole)).isEqualTo(townOf(world));
    }
  }
}
