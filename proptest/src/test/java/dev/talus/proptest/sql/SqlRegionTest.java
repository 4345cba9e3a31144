package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.io.SqlRegionException.Reason.DAMAGED;
import static dev.talus.io.SqlRegionException.Reason.NEWER_FORMAT;
import static dev.talus.io.SqlRegionException.Reason.NOT_FOUND;
import static dev.talus.io.SqlRegionException.Reason.UNSUITABLE;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.FORCED;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.raise;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Reference;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Who may push, what is refused, and what is mended. */
@Campaign
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
class SqlRegionTest {
  private static final String ONE_ROW = " WHERE x_pos = 2 AND y_pos = 1";

  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlDatabase database;
  @AutoClose private World world;

  @BeforeEach
  void pushARoughWorld() throws Exception {
    database = engine.newDatabase(folder);
    world = rough(folder.resolve("source"), 64);
    assertRefused(() -> region().pull(folder.resolve("none"), PLAIN), NOT_FOUND, "'harbour'");
    assertThat(region().push(world, PLAIN).patches()).isEqualTo(16);
  }

  private SqlRegion region() throws SQLException {
    return database.region("harbour");
  }

  @Test
  void anotherWorldIsRefusedUnlessForced() throws Exception {
    for (Grid grid : List.of(world.grid(), Grid.of(40, 20))) {
      Reference before;
      try (World copy = pulled(region(), folder, PLAIN)) {
        before = contentOf(copy);
      }
      try (World other = World.create(SqlWorlds.place(folder), grid)) {
        raise(other, 3, 3);
        assertRefused(() -> region().push(other, PLAIN), CONFLICT, "another world");
        assertPulls(region(), folder, before);
        region().push(other, FORCED);
        assertPulls(region(), folder, contentOf(other));
      }
    }
  }

  @Test
  void aPulledWorldTakesOverOnlyIfTheRegionHasNotMovedOn() throws Exception {
    try (World late = pulled(region(), folder, PLAIN);
        World heir = pulled(region(), folder, PLAIN)) {
      raise(heir, 20, 20);
      assertThat(region().push(heir, PLAIN).patches()).isEqualTo(1);
      raise(late, 40, 40);
      assertRefused(() -> region().push(late, PLAIN), CONFLICT, "has moved on to version 2");
      assertRefused(() -> region().push(world, PLAIN), CONFLICT, "another world");
      assertPulls(region(), folder, contentOf(heir));
    }
  }

  @Test
  void aPullIntoAWorldFailsBeforeItFetchesAnything() {
    SqlOptions watched = PLAIN.withProgress((_, _) -> Assertions.fail("rows were fetched"));
    assertThatExceptionOfType(WorldException.class)
        .isThrownBy(() -> region().pull(folder.resolve("source"), watched));
  }

  @Test
  void aBoxNeverReplacesItsRegion() throws Exception {
    try (World part = pulled(region(), folder, PLAIN.withBox(10, 10, 30, 30))) {
      assertRefused(() -> region().push(part, FORCED), CONFLICT, "larger than this box");
    }
    Path nowhere = folder.resolve("nowhere");
    assertRefused(() -> region().pull(nowhere, PLAIN.withBox(70, 0, 90, 9)), UNSUITABLE, "63.0");
    assertThat(nowhere).doesNotExist();
  }

  @Test
  void aDatabaseRestoredFromADumpIsFollowedAndThenMadeCurrent() throws Exception {
    List<String> tables = List.of("terrain_regions", "terrain_patches");
    for (String table : tables) {
      database.execute("CREATE TABLE old_%1$s AS SELECT * FROM %1$s".formatted(table));
    }
    Reference dumped = contentOf(world);
    SqlRegion pusher = region();
    raise(world, 5, 5);
    pusher.push(world, PLAIN);
    try (World early = pulled(region(), folder, PLAIN);
        World late = pulled(region(), folder, PLAIN.withBox(0, 0, 50, 50))) {
      for (String table : tables) {
        database.execute("DELETE FROM " + table);
        database.execute("INSERT INTO %1$s SELECT * FROM old_%1$s".formatted(table));
      }
      region().catchUp(early, PLAIN);
      assertHolds(early, dumped);
      // Version 2 is now reached by another push than the one that the late follower holds.
      raise(world, 20, 20);
      assertThat(pusher.push(world, PLAIN).patches()).isEqualTo(2);
      raise(world, 40, 40);
      pusher.push(world, PLAIN);
      for (World follower : List.of(early, late)) {
        region().catchUp(follower, PLAIN);
        assertHolds(follower, contentOf(world, follower.grid()));
      }
    }
  }

  @Test
  void aDamagedOrMissingRowIsNamedAndMendedByForce() throws Exception {
    String select = "SELECT data FROM terrain_patches";
    String update = "UPDATE terrain_patches SET data = ?" + ONE_ROW;
    byte[] flipped = database.list(select + ONE_ROW, row -> row.getBytes(1)).getFirst();
    flipped[500] ^= 1;
    byte[] neighbour =
        database.list(select + " WHERE x_pos = 1 AND y_pos = 1", row -> row.getBytes(1)).getFirst();
    for (byte[] data : List.of(flipped, neighbour, new byte[0], new byte[11])) {
      database.execute(update, data);
      assertNamedAndMended("x_pos 2 and y_pos 1 fails its checksum");
    }
    database.execute("DELETE FROM terrain_patches" + ONE_ROW);
    assertNamedAndMended("x_pos 2 and y_pos 1 is missing");

    flipped[500] ^= 1;
    raise(world, 40, 20);
    region().push(world, PLAIN);
    database.execute(update, flipped);
    assertNamedAndMended("out of date");
  }

  @Test
  void aDamagedHeaderIsNamedAndMendedByForce() throws Exception {
    for (String column : List.of("grid", "properties", "patch_list")) {
      database.execute("UPDATE terrain_regions SET " + column + " = ?", new byte[] {9, 9, 9});
      assertNamedAndMended("terrain_regions cannot be read");
    }
    database.execute("UPDATE terrain_regions SET source_revision = 77");
    assertNamedAndMended("terrain_regions fails its checksum");
  }

  private void assertNamedAndMended(String words) throws Exception {
    Path target = folder.resolve("target");
    assertRefused(() -> region().pull(target, PLAIN), DAMAGED, words);
    assertThat(target).doesNotExist();
    region().push(world, FORCED);
    assertPulls(region(), folder, contentOf(world));
  }

  @Test
  void aFollowerThatMeetsALostRowKeepsWhatItHad() throws Exception {
    Reference before = contentOf(world);
    try (World whole = pulled(region(), folder, PLAIN);
        World part = pulled(region(), folder, PLAIN.withBox(0, 0, 45, 45))) {
      raise(world, 5, 5);
      raise(world, 40, 20);
      region().push(world, PLAIN);
      database.execute("DELETE FROM terrain_patches" + ONE_ROW);
      assertRefused(() -> region().catchUp(whole, PLAIN), DAMAGED, "x_pos 2 and y_pos 1");
      assertRefused(() -> region().catchUp(part, PLAIN), DAMAGED, "x_pos 2 and y_pos 1");
      assertHolds(whole, before);
    }
  }

  @Test
  void aFollowerFetchesOnlyChangedRows() throws Exception {
    try (World follower = pulled(region(), folder, PLAIN)) {
      raise(world, 5, 5);
      region().push(world, PLAIN);
      // It would fail if it read this one.
      database.execute("UPDATE terrain_patches SET data = ?" + ONE_ROW, new byte[] {1});
      SqlRegion.Result result = region().catchUp(follower, PLAIN);
      assertThat(result.patches()).isEqualTo(1);
      assertThat(result.revision()).isEqualTo(2);
      assertHolds(follower, contentOf(world));
      assertThat(region().catchUp(follower, PLAIN).changed()).isFalse();
    }
  }

  @Test
  void aFollowersOwnEditsAreOverwrittenOnlyByForce() throws Exception {
    try (World follower = pulled(region(), folder, PLAIN)) {
      raise(follower, 9, 9);
      assertRefused(() -> region().catchUp(follower, PLAIN), CONFLICT, "has been edited");
      region().catchUp(follower, FORCED);
      assertHolds(follower, contentOf(world));
    }
  }

  @Test
  void aNewerFormatIsNeitherReadNorOverwritten() throws Exception {
    database.execute("UPDATE terrain_regions SET format_version = 3");
    assertRefused(() -> region().pull(folder.resolve("new"), PLAIN), NEWER_FORMAT, "format 3");
    assertRefused(() -> region().push(world, FORCED), NEWER_FORMAT, "format 3");
  }

  @Test
  void idsAndPropertiesStayText() throws Exception {
    List<String> ids =
        List.of("o'Brien\"; DROP TABLE terrain_patches; --", "a\\' ? %s {id}", "Harbour", "île 🌋");
    for (String id : ids) {
      world.edit(edit -> edit.setProperty(id, id));
      raise(world, 1, 1);
      database.region(id).push(world, PLAIN);
      try (World copy = pulled(database.region(id), folder, PLAIN);
          Snapshot now = copy.snapshot()) {
        assertHolds(copy, contentOf(world));
        assertThat(now.properties()).containsEntry(id, id);
      }
    }
    assertThat(database.list("SELECT region_uuid FROM terrain_regions", row -> row.getString(1)))
        .hasSize(5)
        .containsAll(ids);
    assertThat(database.count("terrain_patches")).isEqualTo(5 * 16);
    for (String id : List.of("", "a ", "a\0b", "x".repeat(256))) {
      assertThatIllegalArgumentException().isThrownBy(() -> database.region(id));
    }
  }

  @Test
  void aSparseWorldStaysSparse() throws Exception {
    try (World vast = World.create(folder.resolve("vast"), Grid.activeWorlds())) {
      raise(vast, -30_001, 5);
      raise(vast, 32_001, 32_001);
      assertThat(database.region("vast").push(vast, PLAIN).patches()).isEqualTo(2);
    }
    try (World copy = pulled(database.region("vast"), folder, PLAIN);
        Snapshot now = copy.snapshot()) {
      assertThat(now.storedPages()).isEqualTo(2);
      assertThat(now.sample(32_001, 32_001)).isEqualTo(1);
    }
  }
}
