package dev.talus.proptest.store.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.proptest.store.rig.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.file.PathUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A world's folder is moved, deleted or copied over while the world is in use. */
class ReplacedWorldTest {
  @TempDir Path parent;
  private Path live;
  private Path other;
  private Path old;

  @BeforeEach
  void createTwoWorlds() {
    live = parent.resolve("live");
    other = parent.resolve("other");
    old = parent.resolve("old");
    World.create(live, Steps.SMALL, Steps::advance).close();
    World.create(other, Steps.SMALL, Steps::advance).close();
  }

  private void swap() throws IOException {
    Files.move(live, old);
    Files.move(other, live);
  }

  /** As cp does, keeping each file's inode. */
  private static void copyOver(Path from, Path to) throws IOException {
    for (String name : from.toFile().list()) {
      Files.write(to.resolve(name), Files.readAllBytes(from.resolve(name)));
    }
  }

  private static Map<String, Integer> contents(Path folder) throws IOException {
    Map<String, Integer> hashes = new TreeMap<>();
    for (String name : folder.toFile().list()) {
      hashes.put(name, Arrays.hashCode(Files.readAllBytes(folder.resolve(name))));
    }
    return hashes;
  }

  private static void assertReplaced(ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining("replaced")
        .hasMessageNotContaining("/proc/")
        .isInstanceOfSatisfying(
            WorldException.class, e -> assertThat(e.reason()).isEqualTo(Reason.NOT_A_WORLD));
  }

  enum Replacement {
    SWAPPED,
    DELETED_AND_RECREATED,
    COPIED_OVER
  }

  private void replace(Replacement how) throws IOException {
    switch (how) {
      case SWAPPED -> swap();
      case DELETED_AND_RECREATED -> {
        PathUtils.deleteDirectory(live);
        PathUtils.copyDirectory(other, live);
      }
      case COPIED_OVER -> copyOver(other, live);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEditThatChangesTheTownLeavesTheOtherWorldAlone(Replacement how) throws IOException {
    try (World world = World.open(live)) {
      world.edit(Steps::advance);
      interruptAnEdit(world, how, 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEditThatGrowsTheFileLeavesTheOtherWorldAlone(Replacement how) throws IOException {
    try (World world = World.open(live);
        Snapshot _ = world.snapshot()) {
      world.edit(Steps::advance);
      try (Snapshot _ = world.snapshot()) {
        world.edit(Steps::advance);
        interruptAnEdit(world, how, 3);
      }
    }
  }

  private void interruptAnEdit(World world, Replacement how, int step) throws IOException {
    Map<String, Integer> arrived = new TreeMap<>();
    assertReplaced(
        () ->
            world.edit(
                edit -> {
                  Steps.advance(edit);
                  replace(how);
                  arrived.putAll(contents(live));
                }));
    assertThat(contents(live)).isEqualTo(arrived);
    assertThat(Steps.inspect(live).step()).isEqualTo(1);
    if (how == Replacement.SWAPPED) {
      assertThat(Steps.inspect(old).step()).isEqualTo(step);
    }
    try (World reopened = World.open(live)) {
      reopened.edit(Steps::advance);
    }
    assertThat(Steps.inspect(live).step()).isEqualTo(2);
  }

  @Test
  void anEditWhoseFolderIsDeletedFails() {
    try (World world = World.open(live)) {
      assertReplaced(
          () ->
              world.edit(
                  edit -> {
                    edit.fillHeights(0, 0, 1, 1, 5);
                    PathUtils.deleteDirectory(live);
                  }));
    }
    assertThat(live).doesNotExist();
  }

  @Test
  void aFailedCreationClearsUpOnlyItsOwnFolder() throws IOException {
    Map<String, Integer> before = contents(other);
    PathUtils.deleteDirectory(live);
    assertThatThrownBy(
            () ->
                World.create(
                    live,
                    Steps.SMALL,
                    _ -> {
                      swap();
                      throw new IOException("the import failed");
                    }))
        .hasMessage("the import failed");
    assertThat(contents(live)).isEqualTo(before);
    assertThat(old).isEmptyDirectory();
  }

  @ParameterizedTest
  @EnumSource
  void aReaderIsToldAtItsNextSnapshotOrWait(Replacement how) throws IOException {
    try (World world = World.openReadOnly(live)) {
      replace(how);
      assertReplaced(world::snapshot);
      assertReplaced(
          () -> world.awaitRevisionAfter(new Cursor(world.identity(), 1), Duration.ofSeconds(1)));
    }
  }

  @Test
  void aHeldSnapshotReadsItsOwnTownAfterASwap() throws IOException {
    try (World world = World.open(live)) {
      world.edit(Steps::advance);
      world.edit(Steps::advance);
      try (Snapshot held = world.snapshot()) {
        swap();
        assertThat(Steps.requireWhole(held).step()).isEqualTo(3);
      }
    }
  }

  /** The copy has the same identity, and may be edited past the revision that the reader knows. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 5})
  void anEarlierCopyOfTheSameWorldShowsToo(int editsAfterRestoring) throws IOException {
    PathUtils.copyDirectory(live, old);
    try (World world = World.open(live)) {
      world.edit(Steps::advance);
    }
    try (World reader = World.openReadOnly(live);
        Snapshot held = reader.snapshot()) {
      copyOver(old, live);
      try (World restored = World.open(live)) {
        for (int n = 0; n < editsAfterRestoring; n++) {
          restored.edit(edit -> edit.fillHeights(0, 0, 1, 1, edit.sample(0, 0) + 1));
        }
      }
      assertReplaced(reader::snapshot);
      assertReplaced(() -> held.height(10, 5));
    }
  }

  /** Processes would otherwise lock different files, and edit at the same time. */
  @Test
  void aWriterNoticesANewLockFile() throws IOException {
    try (World world = World.open(live)) {
      Files.delete(live.resolve("talus.locks"));
      Files.createFile(live.resolve("talus.locks"));
      assertReplaced(() -> world.edit(Steps::advance));
    }
    assertThat(Steps.inspect(live).step()).isEqualTo(1);
  }
}
