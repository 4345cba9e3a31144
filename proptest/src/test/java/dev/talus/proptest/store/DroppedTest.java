package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Snapshots and worlds that nobody closes, and how to find the oldest pin. */
class DroppedTest {
  private final Logger logger = Logger.getLogger("dev.talus");
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @TempDir Path directory;

  @BeforeEach
  void listen() {
    logger.setFilter(
        entry ->
            !(entry.getMessage().contains(directory.toString())
                && warnings.add(entry.getMessage())));
  }

  @AfterEach
  void stopListening() {
    logger.setFilter(null);
  }

  private static void collectUntil(BooleanSupplier done) throws InterruptedException {
    for (int n = 0; n < 100 && !done.getAsBoolean(); n++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(done.getAsBoolean()).as("after garbage collection").isTrue();
  }

  @Test
  void droppedSnapshotsAreReleasedWithOneWarning() throws InterruptedException {
    try (World world = World.create(directory, Versions.GRID)) {
      for (int n = 0; n < 3; n++) {
        world.edit(Versions::advance);
        world.snapshot();
      }
      collectUntil(() -> !warnings.isEmpty() && world.oldestPinnedRevision().isEmpty());
      assertThat(warnings).singleElement().asString().contains("snapshot", "never closed");
    }
  }

  @Test
  void aDroppedWorldStaysOpenForItsSnapshotAndThenCloses() throws InterruptedException {
    World.create(directory, Versions.GRID, Versions::advance).close();
    readThroughADroppedWorld();
    collectUntil(() -> !warnings.isEmpty());
    assertThat(warnings).singleElement().asString().startsWith(directory + " was never closed");
  }

  private void readThroughADroppedWorld() throws InterruptedException {
    try (Snapshot now = World.openReadOnly(directory).snapshot()) {
      System.gc();
      Thread.sleep(50);
      assertThat(Versions.requireWhole(now)).isEqualTo(1);
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void everyProcessSeesTheOldestPin() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm child = new Jvm(Jvm.BRIEF_READER, OtherProcess.class, directory)) {
      assertThat(world.oldestPinnedRevision()).isEmpty();
      child.ask("open to read");
      assertThat(child.ask("hold")).isEqualTo("1");
      world.edit(Versions::advance);
      try (Snapshot _ = world.snapshot()) {
        assertThat(world.oldestPinnedRevision()).hasValue(1);
        child.kill();
        assertThat(world.oldestPinnedRevision()).hasValue(2);
        try (Jvm flagless = new Jvm(Jvm.BRIEF_READER, OldestPin.class, directory)) {
          assertThat(flagless.line()).isEqualTo("2");
          assertThat(flagless.errors()).doesNotContain("restricted");
        }
      }
    }
  }

  static final class OldestPin {
    private OldestPin() {}

    public static void main(String[] args) {
      try (World world = World.openReadOnly(Path.of(args[0]))) {
        System.out.println(world.oldestPinnedRevision().orElse(-1));
      }
    }
  }
}
