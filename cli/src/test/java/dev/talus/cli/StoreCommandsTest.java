package dev.talus.cli;

import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.World;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands watch, verify, backup and compact. */
class StoreCommandsTest {
  private static final String HEADER = "revision,town,properties,count,patches\n";

  @TempDir Path directory;
  private Path world;

  @BeforeEach
  void create() {
    world = directory.resolve("my world");
    try (World open = World.create(world, Grid.of(100, 100))) {
      open.edit(edit -> edit.fillHeights(5, 5, 1, 1, 3));
      open.edit(edit -> edit.fillHeights(32, 40, 1, 1, 4));
    }
  }

  @Test
  void watchListsWhatChangedSinceARevision() {
    assertThat(talus("watch", world, "--since", 1, "--count", 1).succeeded())
        .isEqualTo(HEADER + "2,false,false,2,16:32 32:32\n");
    assertThat(talus("watch", world, "--idle", 0.01).succeeded()).isEqualTo(HEADER);
    talus("watch", world, "--since", 3).failed(1, "no revision 3", "newest is 2");
    talus("watch", world, "--count", -1).failed(2, "negative");
  }

  @Test
  void watchWaitsForTheNextEdit() {
    CompletableFuture<Run> watching =
        CompletableFuture.supplyAsync(
            () -> talus("watch", world, "--since", 2, "--count", 1, "--idle", 60));
    assertThat(watching.copy()).failsWithin(Duration.ofMillis(300));
    assertThat(watching).isNotDone();
    try (World open = World.open(world)) {
      open.edit(edit -> edit.setProperty("water", "20"));
    }
    assertThat(watching.join().succeeded()).isEqualTo(HEADER + "3,false,true,0,\n");
  }

  @Test
  void aBackupAndACompactedWorldAnswerAsBefore() {
    Path copy = directory.resolve("copies/first");
    assertThat(talus("backup", world, copy).succeeded()).contains("revision 2");
    talus("backup", world, copy).failed(1, "already exists");
    assertThat(talus("compact", world).succeeded()).contains("revision 3");
    assertThat(talus("verify", world).succeeded()).contains("revision 3 is whole");
    for (Path path : new Path[] {world, copy}) {
      assertThat(Run.piped("32,40", "height", path).succeeded()).endsWith("32,40,4.0\n");
    }
  }

  @Test
  void damageIsNamedAndNeverCopied() throws IOException {
    try (RandomAccessFile map = new RandomAccessFile(world.resolve("pages-1.map").toFile(), "rw")) {
      map.seek(250_000);
      map.writeInt(-1);
    }
    Path copy = directory.resolve("copy");
    talus("verify", world).failed(1, "pages-1.map is damaged", "sample (0, 0)");
    talus("compact", world).failed(1, "pages-1.map is damaged");
    talus("backup", world, copy).failed(1, "pages-1.map is damaged");
    assertThat(copy).doesNotExist();
    talus("verify", directory).failed(1, "is not a Talus world");
  }
}
