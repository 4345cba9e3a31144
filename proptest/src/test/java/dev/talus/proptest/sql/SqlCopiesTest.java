package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.CONFLICT;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.FORCED;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.raise;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.World;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.store.Fixtures;
import dev.talus.proptest.support.Campaign;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Two copies of one world's files, which share its history up to a point. */
@Campaign
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
class SqlCopiesTest {
  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlDatabase database;
  private Path place;
  @AutoClose private World original;
  @AutoClose private World copy;

  @BeforeEach
  void pushAWorldAndCopyIt() throws Exception {
    database = engine.newDatabase(folder);
    place = folder.resolve("original");
    try (World world = rough(place, 64)) {
      region().push(world, PLAIN);
    }
    PathUtils.copyDirectory(folder.resolve("original"), folder.resolve("copy"));
    original = World.open(folder.resolve("original"));
    copy = World.open(folder.resolve("copy"));
  }

  private SqlRegion region() throws SQLException {
    return database.region("harbour");
  }

  @Test
  void aCopyIsRefusedBehindLevelWithAndAheadOfTheOriginal() throws Exception {
    raise(original, 5, 5);
    raise(original, 60, 60);
    SqlRegion kept = region();
    kept.push(original, PLAIN);
    try (World reader = World.openReadOnly(folder.resolve("copy"))) {
      for (int edits = 0; edits <= 3; edits++) {
        assertRefused(() -> region().push(reader, PLAIN), CONFLICT, "another copy");
        raise(copy, 20 + 8 * edits, 20);
      }
    }
    assertPulls(region(), folder, contentOf(original));

    region().push(copy, FORCED);
    for (int edits = 0; edits <= 3; edits++) {
      assertRefused(() -> kept.push(original, PLAIN), CONFLICT, "another copy");
      raise(original, 5, 40);
    }
    assertPulls(region(), folder, contentOf(copy));
  }

  @Test
  void aCopyIsRefusedAlthoughItEditsTheVeryPatchThatWasPushed() throws Exception {
    raise(original, 5, 5);
    region().push(original, PLAIN);
    for (int edits = 1; edits <= 3; edits++) {
      raise(copy, 6, 6);
      assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
    }
    raise(original, 5, 5);
    region().push(original, PLAIN);
    region().push(copy, FORCED);
    for (int edits = 1; edits <= 3; edits++) {
      raise(original, 5, 5);
      assertRefused(() -> region().push(original, PLAIN), CONFLICT, "another copy");
    }
    assertPulls(region(), folder, contentOf(copy));
  }

  @Test
  void aRenamedAndCompactedWorldIsStillTheSameCopy() throws Exception {
    raise(original, 5, 5);
    region().push(original, PLAIN);
    original.close();
    original = World.open(Files.move(folder.resolve("original"), folder.resolve("renamed")));
    original.compact();
    raise(original, 5, 5);
    try (World reader = World.openReadOnly(folder.resolve("renamed"))) {
      assertThat(region().push(reader, PLAIN).patches()).isEqualTo(1);
    }
  }

  @Test
  void aMovedWorldCarriesOnWhateverItEditsFirst() throws Exception {
    raise(original, 5, 5);
    region().push(original, PLAIN);
    for (String name : List.of("moved", "moved again", "original")) {
      moveTo(name);
      raise(original, 5, 5);
      original.edit(edit -> edit.setProperty("host", name));
      if (!name.equals("moved")) {
        assertThat(region().push(original, PLAIN).patches()).isEqualTo(1);
      }
    }
    assertPulls(region(), folder, contentOf(original));
  }

  /** As a move to another disk does, by way of a copy. */
  private void moveTo(String name) throws IOException {
    original.close();
    Path next = folder.resolve(name);
    PathUtils.copyDirectory(place, next);
    PathUtils.deleteDirectory(place);
    place = next;
    original = World.open(place);
  }

  @Test
  void copiesOfAWorldOfFormatOneAreToldApartAlthoughTheyKeepItsIdentity() throws Exception {
    for (String name : List.of("first", "second")) {
      Fixtures.unpack(1, Files.createDirectory(folder.resolve(name)));
    }
    try (World first = World.open(folder.resolve("first"));
        World second = World.open(folder.resolve("second"))) {
      database.region("old").push(first, PLAIN);
      raise(first, 5, 5);
      assertThat(database.region("old").push(first, PLAIN).patches()).isEqualTo(1);
      raise(second, 6, 6);
      raise(second, 6, 6);
      assertThat(second.identity()).isEqualTo(first.identity());
      assertRefused(() -> database.region("old").push(second, PLAIN), CONFLICT, "another copy");
    }
    PathUtils.copyDirectory(folder.resolve("second"), folder.resolve("third"));
    try (World third = World.open(folder.resolve("third"))) {
      raise(third, 6, 6);
      assertRefused(() -> database.region("old").push(third, PLAIN), CONFLICT, "another copy");
    }
  }

  @Test
  void aCopyDoesNotUndoAPushedProperty() throws Exception {
    original.edit(edit -> edit.setProperty("water", "20"));
    region().push(original, PLAIN);
    for (int edits = 0; edits <= 2; edits++) {
      assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
      raise(copy, 20, 20);
    }
  }

  @Test
  void aLostRowLetsOnlyTheOriginalMendTheRegion() throws Exception {
    raise(original, 5, 5);
    region().push(original, PLAIN);
    database.execute("DELETE FROM terrain_patches WHERE x_pos = 2 AND y_pos = 1");
    raise(copy, 40, 20);
    raise(copy, 40, 20);
    assertRefused(() -> region().push(copy, PLAIN), CONFLICT, "another copy");
    raise(original, 40, 20);
    assertThat(region().push(original, PLAIN).notes())
        .singleElement()
        .asString()
        .contains("mended");
    assertPulls(region(), folder, contentOf(original));
  }

  @Test
  void aCopyThatLacksNothingCarriesOnAndTheOriginalIsThenRefused() throws Exception {
    raise(copy, 20, 20);
    assertThat(region().push(copy, PLAIN).patches()).isEqualTo(1);
    assertRefused(() -> region().push(original, PLAIN), CONFLICT, "; withForce(true) replaces it");
  }
}
