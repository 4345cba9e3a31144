package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.io.SqlRegionException.Reason.DAMAGED;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.FORCED;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.crate;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.raise;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static dev.talus.proptest.sql.SqlWorlds.townOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.Box;
import dev.talus.Collision;
import dev.talus.Edit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlTask;
import dev.talus.proptest.support.Campaign;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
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

/** Placements and meshes on their way through a database. */
@Campaign
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
@Timeout(120)
class SqlTownTest {
  private static final List<String> TOWN_TABLES =
      List.of("terrain_placements", "terrain_meshes", "terrain_towns");

  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlDatabase database;
  @AutoClose private World world;

  @BeforeEach
  void pushAWorldWithoutATown() throws Exception {
    database = engine.newDatabase(folder);
    world = rough(folder.resolve("source"), 32);
    region().push(world, PLAIN);
  }

  private SqlRegion region() throws SQLException {
    return database.region("harbour");
  }

  private void pushThreeCrates() throws Exception {
    world.edit(edit -> IntStream.of(5, 15, 25).forEach(x -> edit.place(crate(x, 5))));
    assertThat(region().push(world, PLAIN).placements()).isEqualTo(3);
  }

  private void assertPullsTheTownOf(World source) throws Exception {
    try (World copy = pulled(region(), folder, PLAIN)) {
      assertThat(townOf(copy)).isEqualTo(townOf(source));
    }
  }

  private int format() throws SQLException {
    return database
        .list("SELECT format_version FROM terrain_regions", row -> row.getInt(1))
        .getFirst();
  }

  private static void editAtRandom(Edit edit, Random random) {
    List<Long> ids = List.copyOf(edit.placements().keySet());
    Placement upright =
        Placement.of(Mesh.box(1 + random.nextInt(4), 1, 1))
            .at(random.nextDouble(32), random.nextDouble(32), random.nextDouble())
            .withScale(random.nextBoolean() ? 1 : -2, 1, 0.1)
            .withLayers(random.nextInt())
            .withCollision(List.of(Collision.values()).get(random.nextInt(3)))
            .withName("'\\\0🌋".repeat(random.nextInt(3)));
    Placement placement =
        random.nextBoolean()
            ? upright.withTurn(random.nextDouble(-720, 720))
            : upright.withRotation(random.nextDouble(), random.nextDouble(), -1, 0.5);
    switch (ids.isEmpty() ? 0 : random.nextInt(4)) {
      case 1 -> edit.remove(ids.get(random.nextInt(ids.size())));
      case 2 -> edit.move(ids.get(random.nextInt(ids.size())), placement);
      default -> edit.place(placement);
    }
  }

  @Test
  void aWorldAndABoxFollowRandomEdits() throws Exception {
    Random random = new Random(14);
    SqlRegion pusher = region();
    SqlRegion follower = region();
    SqlListener boxListener = new SqlListener();
    SqlOptions eager = PLAIN.withInterval(Duration.ofMillis(2));
    try (World whole = pulled(region(), folder, PLAIN);
        World part = pulled(region(), folder, PLAIN.withBox(0, 0, 18, 20));
        SqlTask _ = region().follow(part, eager, boxListener)) {
      for (int round = 0; round < 10; round++) {
        world.edit(edit -> IntStream.range(0, 4).forEach(_ -> editAtRandom(edit, random)));
        if (round % 3 == 0) {
          raise(world, round, round);
        }
        SqlRegion.Result pushed = (round % 4 == 3 ? region() : pusher).push(world, PLAIN);
        assertThat(pushed.placements()).isBetween(1L, 4L);
        assertThat(pushed.notes()).isEmpty();
        assertThat(database.count("terrain_meshes"))
            .isEqualTo(townOf(world).values().stream().map(Placement::mesh).distinct().count());

        SqlRegion.Result result = (round % 4 == 2 ? region() : follower).catchUp(whole, PLAIN);
        assertThat(result.revision()).isEqualTo(round + 2);
        assertThat(result.placements()).isEqualTo(pushed.placements());
        assertThat(townOf(whole)).isEqualTo(townOf(world));

        assertThat(boxListener.changes.take().version()).isEqualTo(pushed.version());
        Map<Long, Placement> inside = new TreeMap<>(townOf(world));
        inside.values().removeIf(placed -> !placed.bounds().intersects(Box.of(0, 0, 18, 20)));
        assertThat(townOf(part)).isEqualTo(inside);
      }
      assertHolds(whole, contentOf(world));
      assertThat(townOf(part)).isNotEmpty().hasSizeLessThan(townOf(whole).size());
      assertThat(follower.catchUp(whole, PLAIN).changed()).isFalse();
      assertThat(pusher.push(world, PLAIN).changed()).isFalse();
    }
  }

  @Test
  void aLargeMeshAndLongNamesFitThePacketsAndTravelOnce() throws Exception {
    // Mostly zeros, which MariaDB's driver escapes.
    double[] vertices = new double[3 * 50_000];
    vertices[3] = 1;
    vertices[7] = 1;
    Placement large = Placement.of(Mesh.of(vertices, new int[] {0, 1, 2}));
    world.edit(
        edit -> {
          IntStream.range(0, 600).forEach(_ -> edit.place(large.withName("€".repeat(1000))));
          edit.place(Placement.of(Mesh.of(new double[0], new int[0])));
        });
    region().push(world, PLAIN);
    assertThat(database.count("terrain_meshes")).isEqualTo(5 + 1);
    try (World follower = pulled(region(), folder, PLAIN)) {
      // Neither side would get past these, if it sent or fetched them again.
      database.execute("UPDATE terrain_meshes SET data = ? WHERE chunk = 3", new byte[9]);
      database.execute(
          "UPDATE terrain_placements SET data = ? WHERE placement_id = 7", new byte[9]);
      world.edit(
          edit -> {
            edit.remove(1);
            edit.place(large.at(3, 3, 3));
          });
      assertThat(region().push(world, PLAIN).placements()).isEqualTo(2);
      assertThat(region().catchUp(follower, PLAIN).placements()).isEqualTo(2);
      assertThat(townOf(follower)).isEqualTo(townOf(world));
    }
    database.execute("DELETE FROM terrain_placements WHERE placement_id = 7");
    assertRefused(() -> region().pull(folder.resolve("no"), PLAIN), DAMAGED, "placement_id 7");
    region().push(world, FORCED);
    database.execute("DELETE FROM terrain_meshes WHERE chunk = 4");
    assertNamedAndMended("chunk 4 is missing");
  }

  @Test
  void aDamagedOrMissingRowIsNamedAndMended() throws Exception {
    pushThreeCrates();
    String second = " WHERE placement_id = 2";
    String update = "UPDATE terrain_placements SET data = ?" + second;
    byte[] old =
        database
            .list("SELECT data FROM terrain_placements" + second, r -> r.getBytes(1))
            .getFirst();
    database.execute("UPDATE terrain_placements SET data = ? WHERE placement_id = 3", old);
    assertNamedAndMended("placement_id 3 fails its checksum");
    database.execute("DELETE FROM terrain_placements WHERE placement_id > 1");
    assertNamedAndMended("2 of its rows of terrain_placements are missing");
    database.execute("UPDATE terrain_meshes SET data = ?", old);
    assertNamedAndMended("chunk 0 fails its checksum");
    database.execute("UPDATE terrain_towns SET placements = 2");
    assertNamedAndMended("terrain_towns or terrain_regions fails its checksum");
    database.execute("DELETE FROM terrain_towns");
    assertNamedAndMended("terrain_towns is missing");

    try (World follower = pulled(region(), folder, PLAIN)) {
      Map<Long, Placement> before = townOf(follower);
      database.execute("DELETE FROM terrain_placements" + second);
      world.edit(edit -> edit.move(2, crate(9, 9)));
      assertThat(region().push(world, PLAIN).notes()).singleElement().asString().contains("mended");
      database.execute("DELETE FROM terrain_placements" + second);
      assertRefused(() -> region().catchUp(follower, PLAIN), DAMAGED, "placement_id 2 is missing");
      assertThat(townOf(follower)).isEqualTo(before);
    }
    region().push(world, FORCED);
    database.execute(update, old);
    assertNamedAndMended("out of date");
  }

  private void assertNamedAndMended(String words) throws Exception {
    Path target = folder.resolve("target");
    assertRefused(() -> region().pull(target, PLAIN), DAMAGED, words);
    assertThat(target).doesNotExist();
    region().push(world, FORCED);
    assertPullsTheTownOf(world);
  }

  @Test
  void aFollowerKeepsATownOfItsOwnEvenIfItIsBegunDuringAFetch() throws Exception {
    pushThreeCrates();
    try (World follower = pulled(region(), folder, PLAIN)) {
      world.edit(edit -> edit.place(crate(1, 1)));
      raise(world, 3, 3);
      region().push(world, PLAIN);

      // The edit also shows that the write lock is free while rows are fetched.
      AtomicBoolean placed = new AtomicBoolean();
      SqlOptions meddling =
          FORCED.withProgress(
              (_, _) -> {
                if (!placed.getAndSet(true)) {
                  follower.edit(edit -> edit.place(crate(30, 30)));
                }
              });
      SqlRegion region = region();
      for (SqlOptions options : List.of(meddling, PLAIN)) {
        assertThat(region.catchUp(follower, options).notes())
            .singleElement()
            .asString()
            .contains("town of its own");
        assertThat(townOf(follower)).hasSize(4).containsEntry(4L, crate(30, 30));
        assertHolds(follower, contentOf(world));
      }
      assertRefused(() -> region().push(follower, PLAIN), CONFLICT, "has not followed");

      follower.edit(edit -> edit.remove(4));
      assertThat(region.catchUp(follower, PLAIN).notes()).isEmpty();
      assertThat(townOf(follower)).isEqualTo(townOf(world));
    }
  }

  @Test
  void anHeirPushesItsOwnChangesAndReusesNoId() throws Exception {
    pushThreeCrates();
    world.edit(edit -> edit.remove(3));
    region().push(world, PLAIN);
    try (World heir = pulled(region(), folder, PLAIN)) {
      heir.edit(edit -> assertThat(edit.place(crate(7, 7))).isEqualTo(4));
      assertThat(region().push(heir, PLAIN).placements()).isEqualTo(1);
      assertPullsTheTownOf(heir);
    }
  }

  @Test
  void aCopyDoesNotUndoWhatWasPushedOfTheTown() throws Exception {
    pushThreeCrates();
    world.close();
    PathUtils.copyDirectory(folder.resolve("source"), folder.resolve("copy"));
    world = World.open(folder.resolve("source"));
    world.edit(edit -> edit.move(1, crate(6, 6)));
    region().push(world, PLAIN);
    try (World copy = World.open(folder.resolve("copy"))) {
      for (long id : new long[] {2, 2, 1, 1}) {
        assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
        copy.edit(edit -> edit.move(id, crate(20, 20)));
      }
      assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
    }
    assertPullsTheTownOf(world);

    world.close();
    PathUtils.copyDirectory(folder.resolve("source"), folder.resolve("moved"));
    world = World.open(folder.resolve("moved"));
    world.edit(edit -> edit.remove(2));
    assertThat(region().push(world, PLAIN).placements()).isEqualTo(1);
  }

  @Test
  void aMigrationGoesOnFromWhereverItWasCutShort() throws Exception {
    world.edit(edit -> edit.place(crate(5, 5)));
    SqlOptions failing =
        PLAIN.withProgress(
            (_, _) -> {
              throw new ArithmeticException();
            });
    try (World follower = pulled(region(), folder, PLAIN)) {
      for (int made = 0; made < TOWN_TABLES.size(); made++) {
        for (String table : TOWN_TABLES.subList(made, TOWN_TABLES.size())) {
          database.execute("DROP TABLE " + table);
        }
        assertThat(region().catchUp(follower, PLAIN).changed()).isFalse();
        assertThatExceptionOfType(ArithmeticException.class)
            .isThrownBy(() -> region().push(world, failing));
        assertThat(format()).isEqualTo(1);
        for (String table : TOWN_TABLES) {
          assertThat(database.count(table)).isZero();
        }
      }
      assertThat(region().push(world, PLAIN).patches()).isZero();
      assertThat(format()).isEqualTo(2);
      region().catchUp(follower, PLAIN);
      assertThat(townOf(follower)).isEqualTo(townOf(world));
    }
  }

  @Test
  void aUserWithRightsOnlyToFormat1GoesOnSavingTheTerrain() throws Exception {
    assumeTrue(engine == SqlEngine.POSTGRESQL, "only there may the tests' user make another");
    for (String table : TOWN_TABLES) {
      database.execute("DROP TABLE " + table);
    }
    String schema = database.list("SELECT current_schema()", row -> row.getString(1)).getFirst();
    database.execute("CREATE ROLE saver");
    database.execute("GRANT USAGE ON SCHEMA " + schema + " TO saver");
    database.execute(
        "GRANT SELECT, INSERT, UPDATE, DELETE ON terrain_regions, terrain_patches TO saver");
    SqlRegion limited =
        new SqlDatabase(database.url() + "&options=-c%20role=saver").region("harbour");
    world.edit(edit -> edit.place(crate(5, 5)));
    raise(world, 3, 3);
    SqlRegion.Result result = limited.push(world, PLAIN);
    assertThat(result.patches()).isEqualTo(1);
    assertThat(result.notes()).singleElement().asString().contains("the town is left out");
    assertThat(region().push(world, PLAIN).placements()).isEqualTo(1);
  }
}
