package dev.talus.proptest.store.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading a world's folder, as a zip does, drops every POSIX lock that the process has on it. */
class LostLocksTest {
  @TempDir Path directory;

  private void readEveryFile() throws IOException {
    for (String name : directory.toFile().list()) {
      Files.readAllBytes(directory.resolve(name));
    }
  }

  private Jvm child(List<String> flags, String opening) throws IOException {
    Jvm child = new Jvm(flags, OtherProcess.class, directory);
    assertThat(child.ask(opening)).hasSize(36);
    return child;
  }

  @Test
  void withNativeAccessAPinKeepsPagesAndTown() throws IOException {
    World.create(directory, Steps.SMALL, Steps::advance).close();
    try (World world = World.openReadOnly(directory);
        Snapshot held = world.snapshot()) {
      readEveryFile();
      try (Jvm writer = new Jvm(Jvm.BRIEF_WRITER, FourSteps.class, directory)) {
        assertThat(writer.line()).isEqualTo("5");
      }
      assertThat(Steps.requireWhole(held).step()).isEqualTo(1);
    }
  }

  static final class FourSteps {
    private FourSteps() {}

    public static void main(String[] args) {
      try (World world = World.open(Path.of(args[0]))) {
        for (int n = 0; n < 3; n++) {
          world.edit(Steps::advance);
        }
        System.out.println(world.edit(Steps::advance));
      }
    }
  }

  /** After 200 edits, the reuse log no longer has the entry that named the snapshot. */
  @ParameterizedTest
  @ValueSource(ints = {3, 200})
  void withoutFlagsAnOverwrittenSnapshotThrowsAndAPinnedOneAnswers(int edits) throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance);
        Jvm lost = child(Jvm.BRIEF_READER, "open to read");
        Jvm kept = child(Jvm.BRIEF_READER, "open to read")) {
      assertThat(kept.ask("hold")).isEqualTo("1");
      world.edit(Versions::advance);
      assertThat(lost.ask("hold")).isEqualTo("2");
      lost.ask("drop the pins");
      world.edit(Versions::advance);
      assertThat(lost.ask("read held")).as("not overwritten yet").isEqualTo("2");
      for (int n = 0; n < edits; n++) {
        world.edit(Versions::advance);
      }
      assertThat(lost.ask("read held")).startsWith("SNAPSHOT_LOST").contains("new snapshot");
      assertThat(lost.ask("back up held")).startsWith("SNAPSHOT_LOST");
      assertThat(lost.ask("read newest")).isEqualTo(Integer.toString(3 + edits));
      assertThat(kept.ask("read held")).isEqualTo("1");
      assertThat(lost.errors() + kept.errors()).doesNotContain("restricted");
    }
  }

  @Test
  void withoutFlagsADeletedTownIsNotCalledDamage() throws IOException {
    try (World world = World.create(directory, Versions.GRID)) {
      world.edit(Steps::advance);
      world.edit(edit -> edit.fillHeights(0, 0, Versions.SIZE, Versions.SIZE, 2));
      world.edit(
          edit -> {
            Versions.advance(edit);
            edit.fillHoles(0, 0, 1, 1, false);
          });
      try (Jvm reader = child(Jvm.BRIEF_READER, "open to read")) {
        assertThat(reader.ask("hold")).isEqualTo("3");
        reader.ask("drop the pins");
        world.edit(edit -> edit.placements().keySet().forEach(edit::remove));
        assertThat(reader.ask("probe held")).startsWith("SNAPSHOT_LOST");
      }
    }
  }

  @Test
  void theWriteLockSurvives() throws IOException {
    try (World world = World.create(directory, Versions.GRID);
        Jvm other = child(Jvm.BRIEF_WRITER, "open to write")) {
      world.edit(
          edit -> {
            Versions.advance(edit);
            other.tell("edit");
            readEveryFile();
            try {
              assertThat(
                      world.awaitRevisionAfter(
                          new Cursor(world.identity(), 0), Duration.ofSeconds(1)))
                  .isFalse();
            } catch (InterruptedException e) {
              throw new AssertionError(e);
            }
          });
      assertThat(other.line()).isEqualTo("2");
      assertThat(other.ask("read newest")).isEqualTo("2");
    }
  }

  /** A JVM that goes by another system's name takes the locks that it would take there. */
  @Test
  void theWriteLockSurvivesWithoutLinuxsOwnLocks() throws IOException {
    World.create(directory, Versions.GRID).close();
    List<String> flags = new ArrayList<>(Jvm.BRIEF_WRITER);
    flags.add("-Dos.name=Mac OS X");
    try (Jvm first = child(flags, "open to write");
        Jvm second = child(flags, "open to write")) {
      assertThat(first.ask("drop the pins in an edit")).isEqualTo("stalled");
      assertThat(second.ask("edit at once")).startsWith("BUSY");
      assertThat(first.ask("go on")).isEqualTo("1");
      assertThat(second.ask("edit at once")).isEqualTo("2");
      assertThat(first.ask("read newest")).isEqualTo("2");
    }
  }

  @Test
  void theCreationLockSurvives() throws IOException {
    try (Jvm other = new Jvm(Jvm.BRIEF_WRITER, OtherProcess.class, directory)) {
      World.create(
              directory,
              Versions.GRID,
              _ -> {
                readEveryFile();
                assertThat(other.ask("create")).contains("is being created");
              })
          .close();
    }
  }

  /** Chronicle's recovery, which deletes pages, waits for an exclusive lock on the whole file. */
  @Test
  void thePageFileStaysLockedAgainstChroniclesRecovery() throws IOException {
    try (World _ = World.create(directory, Versions.GRID, Versions::advance)) {
      readEveryFile();
      try (Jvm other = new Jvm(Jvm.BRIEF_READER, Locker.class, directory.resolve("pages-1.map"))) {
        assertThat(other.line()).isEqualTo("null");
      }
    }
  }

  static final class Locker {
    private Locker() {}

    public static void main(String[] args) throws IOException {
      try (FileChannel file = FileChannel.open(Path.of(args[0]), StandardOpenOption.WRITE)) {
        System.out.println(file.tryLock());
      }
    }
  }
}
