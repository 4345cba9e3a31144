package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.talus.Cursor;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on one world. */
class SharingTest {
  @TempDir Path directory;

  private Jvm reader(String... flags) throws IOException {
    Jvm child = new Jvm(List.of(flags), OtherProcess.class, directory);
    assertThat(child.ask("open to read")).hasSize(36);
    return child;
  }

  private Jvm writer() throws IOException {
    Jvm child = new Jvm(Jvm.BRIEF_WRITER, OtherProcess.class, directory);
    assertThat(child.ask("open to write")).hasSize(36);
    return child;
  }

  private static long newest(World world) {
    try (Snapshot now = world.snapshot()) {
      return Versions.requireWhole(now);
    }
  }

  @Test
  void aJvmWithoutFlagsReadsWhatAnotherEditsAndNeverLoadsChronicle() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm child = reader("-Xlog:disable", "-Xlog:class+load:stderr")) {
      assertThat(child.ask("read newest")).isEqualTo("1");
      world.edit(Versions::advance);
      assertThat(child.ask("read newest")).isEqualTo("2");
      assertThat(child.errors()).contains("dev.talus.Snapshot").doesNotContain("net.openhft");
    }
  }

  @Test
  void aSnapshotOutlasts10000EditsAndTheFileStaysBounded() throws IOException {
    World.create(directory, Versions.GRID, Versions::advance).close();
    try (World world = OnDisk.open(directory, new UnforcedDisk());
        Jvm child = reader()) {
      assertThat(child.ask("hold")).isEqualTo("1");
      for (int n = 2; n <= 10_000; n++) {
        int at = n % 380;
        float height = n;
        world.edit(edit -> edit.fillHeights(at, at * 7 % 380, 4, 4, height));
      }
      world.edit(edit -> edit.fillHeights(0, 0, Versions.SIZE, Versions.SIZE, 10_001));
      assertThat(child.ask("read held")).isEqualTo("1");
      assertThat(child.ask("read newest")).as("far past the ring").isEqualTo("10001");
    }
    assertThat(ChronicleView.read(directory)).as("the blank page, and 3 copies of 9").hasSize(28);
  }

  @Test
  @CampaignOnly
  void twoProcessesEditingAtOnceLoseNoUpdate() throws IOException {
    World.create(directory, Versions.GRID).close();
    try (Jvm first = writer();
        Jvm second = writer();
        World world = World.openReadOnly(directory)) {
      first.tell("edit 200 times");
      second.tell("edit 200 times");
      assertThat(List.of(first.line(), second.line())).contains("400").doesNotContain("200");
      assertThat(newest(world)).isEqualTo(400);
    }
  }

  @Test
  void aWriterStoppedAtAnyPointDelaysNoReader() throws IOException {
    World.create(directory, Versions.GRID).close();
    try (Jvm child = writer();
        World world = World.openReadOnly(directory)) {
      long acknowledged = Long.parseLong(child.ask("edit for ever"));
      Random random = new Random(3);
      for (int stop = 0; stop < 40; stop++) {
        LockSupport.parkNanos(random.nextInt(5_000_000));
        child.signal("STOP");
        assertTimeoutPreemptively(
            Duration.ofSeconds(20),
            () -> assertThat(newest(world)).isLessThanOrEqualTo(world.verify()));
        child.signal("CONT");
      }
      assertThat(Long.parseLong(child.line())).isEqualTo(acknowledged + 1);
    }
  }

  @Test
  void anotherProcessWakesForTheNextRevisionAndKeepsItsSnapshotThroughCompaction()
      throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm child = reader()) {
      assertThat(child.ask("hold")).isEqualTo("1");
      child.tell("await after held");
      world.edit(Versions::advance);
      assertThat(child.line()).isEqualTo("true");
      world.compact();
      assertThat(ChronicleView.read(directory)).as("the blank page, and 9 others").hasSize(10);
      for (int n = 0; n < 3; n++) {
        world.edit(Versions::advance);
      }
      assertThat(child.ask("read held")).isEqualTo("1");
      assertThat(child.ask("verify")).isEqualTo("6");
    }
  }

  @Test
  void backupsAreWholeWhileAnotherProcessEdits(@TempDir Path copies) throws IOException {
    try (World world = World.create(directory, Versions.GRID);
        Jvm child = writer()) {
      child.ask("edit for ever");
      for (int n = 0; n < 5; n++) {
        try (Snapshot now = world.snapshot()) {
          Cursor made = now.backup(copies.resolve("copy" + n));
          try (World copy = World.open(copies.resolve("copy" + n))) {
            assertThat(copy.identity()).isEqualTo(made.world()).isNotEqualTo(world.identity());
            assertThat(newest(copy)).isEqualTo(now.revision());
            assertThat(copy.edit(Versions::advance)).isEqualTo(newest(copy));
          }
        }
      }
    }
  }

  @Test
  void closingOneOpeningOfAWorldKeepsThePinsOfAnother() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Snapshot held = world.snapshot();
        Jvm child = writer()) {
      World.open(directory).close();
      child.ask("edit for ever");
      while (Long.parseLong(child.line()) < 10) {
        assertThat(Versions.requireWhole(held)).isEqualTo(1);
      }
    }
  }

  @Test
  void aStalledEditDelaysNoReaderAndItsDeathBlocksNobody() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm child = writer()) {
      assertThat(child.ask("stall in an edit")).isEqualTo("stalled");
      assertThat(newest(world)).isEqualTo(1);
      assertThatThrownBy(() -> world.edit(Duration.ofMillis(50), Versions::advance))
          .isInstanceOfSatisfying(
              WorldException.class, e -> assertThat(e.reason()).isEqualTo(Reason.BUSY));
      child.kill();
      assertThat(world.edit(Versions::advance)).isEqualTo(2);
      assertThat(newest(world)).isEqualTo(2);
    }
  }

  @Test
  void oldTownsThatOneWriterLeftAreDeletedByAnother() throws IOException {
    try (World world = World.create(directory, Steps.SMALL, Steps::advance)) {
      try (World other = World.open(directory);
          Snapshot _ = other.snapshot()) {
        other.edit(Steps::advance);
        other.edit(Steps::advance);
      }
      assertThat(directory.resolve("town-1.placements")).exists();
      world.edit(_ -> {});
      assertThat(ChronicleView.only(directory, "town-*")).hasFileName("town-3.placements");
      ChronicleView.only(directory, "mesh-*");
    }
  }

  @Test
  void aKilledCreationIsNoWorldAndCanBeDoneAgain() throws IOException {
    try (Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS), OtherProcess.class, directory)) {
      assertThat(child.ask("stall in a creation")).isEqualTo("stalled");
      assertThatThrownBy(() -> World.create(directory, Versions.GRID))
          .hasMessageContaining("is being created");
    }
    assertThatThrownBy(() -> World.openReadOnly(directory))
        .hasMessageContaining("creation has not finished");
    try (World world = World.create(directory, Versions.GRID)) {
      assertThat(newest(world)).isZero();
    }
    assertThat(Files.exists(directory.resolve("talus.unfinished"))).isFalse();
  }
}
