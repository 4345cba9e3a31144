package dev.talus.proptest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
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
    Jvm child = new Jvm(List.of(Jvm.WRITER_FLAGS), OtherProcess.class, directory);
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
  void aWriterWithoutFlagsIsToldExactlyWhichItNeeds() throws IOException {
    World.create(directory, Versions.GRID).close();
    try (Jvm child = new Jvm(List.of(), OtherProcess.class, directory)) {
      String refusal = child.ask("open to write");
      assertThat(refusal).startsWith("JVM_SETUP");
      List<String> flags = List.of(refusal.substring(refusal.indexOf("--")).split(" "));
      try (Jvm advised = new Jvm(flags, OtherProcess.class, directory)) {
        assertThat(advised.ask("open to write")).hasSize(36);
      }
    }
  }

  @Test
  void aSnapshotInAnotherProcessKeepsItsRevisionAtTheCostOfOneCopy() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm child = reader()) {
      assertThat(child.ask("hold")).isEqualTo("1");
      for (int n = 0; n < 100; n++) {
        world.edit(Versions::advance);
      }
      assertThat(child.ask("read held")).isEqualTo("1");
      assertThat(child.ask("read newest")).isEqualTo("101");
    }
    assertThat(ChronicleView.read(directory)).as("the blank page, and 3 copies of 9").hasSize(28);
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
  void writersTakeTurnsAndDieAtRandomWithoutLosingOrMixingARevision() throws IOException {
    Random random = new Random(8);
    try (World world = World.create(directory, Versions.GRID)) {
      for (int kill = 0; kill < 6; kill++) {
        try (Jvm child = writer()) {
          long acknowledged = Long.parseLong(child.ask("edit for ever"));
          for (int reads = 100 + random.nextInt(400); reads > 0; reads--) {
            newest(world);
            if (reads % 40 == 0) {
              world.edit(Versions::advance);
            }
          }
          child.kill();
          for (String line : child.rest()) {
            acknowledged = Long.parseLong(line);
          }
          try (World reopened = World.openReadOnly(directory)) {
            assertThat(newest(reopened)).isGreaterThanOrEqualTo(acknowledged);
          }
        }
      }
      assertThat(world.edit(Versions::advance)).isEqualTo(newest(world));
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
