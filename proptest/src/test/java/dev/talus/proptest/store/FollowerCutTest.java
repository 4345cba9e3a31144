package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.OnDisk;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.store.rig.PowerCutDisk;
import dev.talus.proptest.store.rig.PowerCutDisk.Moment;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.sqlite.SQLiteDataSource;

/** The power fails under a world that publishes, and whose SQL region another world follows. */
@Campaign
class FollowerCutTest {
  private static final SqlOptions PLAIN = SqlOptions.defaults();

  private final Random random = new Random(Effort.seed());

  @Test
  void theRegionIsNeverAheadOfTheWorldAndTheFollowerCarriesOn() throws Exception {
    int lost = 0;
    for (int n = 0; n < Effort.size(4, 24); n++) {
      try (Scratch scratch = new Scratch()) {
        lost += cutAndCarryOn(scratch.path()) ? 1 : 0;
      }
    }
    assertThat(lost).as("cuts that lost a published revision").isPositive();
  }

  private boolean cutAndCarryOn(Path scratch) throws Exception {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + scratch.resolve("terrain.db"));
    database.setSynchronous("OFF");
    Path replica = scratch.resolve("follower");
    PowerCutDisk disk = new PowerCutDisk(scratch, Moment.EMPTY);
    Moment cut;
    try (World world = OnDisk.create(disk.directory, Steps.SMALL, disk, Steps::advance)) {
      world.publish(Steps::advance);
      world.publish(Steps::advance);
      SqlRegion.of(database, "harbour").push(world, PLAIN);
      SqlRegion.of(database, "harbour").pull(replica, PLAIN);
      world.publish(Steps::advance);
      cut = disk.during(() -> world.publish(Steps::advance)).getLast().cut(random);
    }
    restoreInPlace(cut, disk.directory);
    int survived = Steps.inspect(disk.directory).step();
    assertThat(survived).isGreaterThanOrEqualTo(Steps.inspect(replica).step()).isBetween(3, 5);
    try (World world = OnDisk.open(disk.directory, new UnforcedDisk());
        World follower = OnDisk.open(replica, new UnforcedDisk())) {
      for (int step = survived + 1; step <= survived + 2; step++) {
        world.publish(Steps::advance);
        SqlRegion.of(database, "harbour").push(world, PLAIN);
        SqlRegion.of(database, "harbour").catchUp(follower, PLAIN);
        assertThat(Steps.newest(follower).step()).isEqualTo(step);
      }
    }
    return survived < 5;
  }

  /** Keeps the guard file, by which a push tells the world from a copy of it. */
  private static void restoreInPlace(Moment cut, Path directory) throws IOException {
    try (Scratch left = new Scratch()) {
      for (String name : directory.toFile().list((_, name) -> !name.equals("talus.guard"))) {
        Files.delete(directory.resolve(name));
      }
      cut.writeTo(left.path());
      for (String name : left.path().toFile().list((_, name) -> !name.equals("talus.guard"))) {
        Files.copy(left.path().resolve(name), directory.resolve(name));
      }
    }
  }
}
