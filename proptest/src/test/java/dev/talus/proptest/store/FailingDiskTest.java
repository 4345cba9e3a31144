package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.internal.store.file.Disk;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.UnforcedDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An edit on a disk that tears one write and then refuses everything, at every possible point. */
class FailingDiskTest {
  /** Two pages in a map of seven slots, which is full after three edits whose copies are pinned. */
  private static final Grid GRID = Grid.of(257, 2);

  @TempDir Path directory;

  /** With 0 pinned edits first, the edit adds copies; with 3 it grows the file. */
  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void anEditThatAddsCopiesIsAllOrNothing(int pinnedEdits) throws IOException {
    sweep(pinnedEdits, true);
  }

  @Test
  void anEditThatReusesCopiesIsAllOrNothing() throws IOException {
    sweep(2, false);
  }

  private void sweep(int editsBefore, boolean pin) throws IOException {
    boolean finished = false;
    int point = 0;
    for (; !finished; point++) {
      Path path = directory.resolve("w" + point);
      try (World world = World.create(path, GRID)) {
        List<Snapshot> held = new ArrayList<>();
        for (int n = 1; n <= editsBefore; n++) {
          float height = n;
          world.edit(edit -> edit.fillHeights(0, 0, 257, 2, height));
          if (pin) {
            held.add(world.snapshot());
          }
        }
        finished = tryToFill(path, new FailingDisk(point), editsBefore + 1);
        long survived = requireLevel(path);
        assertThat(survived).isBetween(editsBefore + (finished ? 1L : 0L), editsBefore + 1L);

        // Touches one page, so that a stamp left on the other by the failed edit would show.
        assertThat(world.edit(edit -> edit.fillMaterials(0, 0, 1, 1, 9))).isEqualTo(survived + 1);
        try (World reopened = World.openReadOnly(path);
            Snapshot now = reopened.snapshot()) {
          assertLevel(now, survived);
        }
        world.edit(edit -> edit.fillHeights(0, 0, 257, 2, (float) survived + 2));
        assertThat(requireLevel(path)).isEqualTo(survived + 2);
        held.forEach(old -> assertLevel(old, old.revision()));
      }
    }
    assertThat(point).as("points of failure").isGreaterThan(10);
  }

  @Test
  void aWriterGoesOnOnceTheDiskHasRoomAgain() throws IOException {
    boolean failed = true;
    int point = 0;
    for (; failed; point++) {
      Path path = directory.resolve("w" + point);
      OnDisk.create(path, Steps.SMALL, new UnforcedDisk(), Steps::advance).close();
      FailingDisk disk = new FailingDisk(point);
      try (World world = OnDisk.open(path, disk)) {
        try {
          world.edit(Steps::advance);
          world.compact();
          failed = false;
        } catch (WorldException e) {
          assertFull(e);
        }
        disk.failAt = Integer.MAX_VALUE;
        world.edit(_ -> {});
        int step = Steps.inspect(path).step();
        world.edit(Steps::advance);
        assertThat(Steps.inspect(path).step()).isEqualTo(step + 1);
        ChronicleView.only(path, "*.map");
      }
    }
    assertThat(point).as("points of failure").isGreaterThan(10);
  }

  @Test
  void aFailedBackupLeavesNothing() {
    Path copy = directory.resolve("copy");
    try (World world = World.create(directory.resolve("w"), Steps.SMALL, Steps::advance);
        Snapshot now = world.snapshot()) {
      FailingDisk counter = new FailingDisk(Integer.MAX_VALUE);
      OnDisk.backup(now, directory.resolve("counted"), counter);
      assertThat(counter.log).hasSizeGreaterThan(10);
      // The last step only syncs the directory of a world that is complete.
      for (int point = 0; point < counter.log.size() - 1; point++) {
        Disk disk = new FailingDisk(point);
        assertThatThrownBy(() -> OnDisk.backup(now, copy, disk))
            .isInstanceOfSatisfying(WorldException.class, FailingDiskTest::assertFull);
        assertThat(copy).doesNotExist();
      }
    }
  }

  @Test
  void dataIsSyncedBeforeItsRecordAndTheRecordBeforeItIsPublished() throws IOException {
    World.create(directory, GRID).close();
    FailingDisk disk = new FailingDisk(Integer.MAX_VALUE);
    assertThat(tryToFill(directory, disk, 1)).isTrue();
    assertThat(disk.log)
        .endsWith(
            "fsync pages-1.map",
            "write talus.control 8192",
            "write talus.control 6176",
            "write talus.control 57344",
            "fsync talus.control",
            "write talus.control 4096",
            "write talus.control 4112");
  }

  private static boolean tryToFill(Path path, Disk disk, float height) {
    return attempt(path, disk, world -> world.edit(edit -> edit.fillHeights(0, 0, 257, 2, height)));
  }

  private static boolean attempt(Path path, Disk disk, Consumer<World> action) {
    try (World world = OnDisk.open(path, disk)) {
      action.accept(world);
      return true;
    } catch (WorldException e) {
      assertFull(e);
      return false;
    }
  }

  private static void assertFull(WorldException e) {
    assertThat(e.reason()).isEqualTo(WorldException.Reason.IO);
    assertThat(e).hasMessage("No space left on device");
  }

  private static long requireLevel(Path path) {
    try (World world = World.openReadOnly(path);
        Snapshot now = world.snapshot()) {
      assertLevel(now, now.revision());
      return now.revision();
    }
  }

  private static void assertLevel(Snapshot now, long height) {
    float[] heights = new float[257 * 2];
    now.getHeights(0, 0, 257, 2, heights);
    assertThat(heights).containsOnly((float) height);
  }

  private static final class FailingDisk extends UnforcedDisk.Idle {
    final List<String> log = new ArrayList<>();
    int failAt;

    FailingDisk(int failAt) {
      this.failAt = failAt;
    }

    private void step(String what) throws IOException {
      log.add(what);
      if (log.size() > failAt) {
        throw new IOException("No space left on device");
      }
    }

    @Override
    public void write(Path file, Output real, long position, byte[] bytes, int offset, int length)
        throws IOException {
      if (log.size() == failAt) {
        real.write(position, bytes, offset, length / 2);
      }
      step("write " + file.getFileName() + " " + position);
      real.write(position, bytes, offset, length);
    }

    @Override
    public void force(Path file) throws IOException {
      step("fsync " + file.getFileName());
    }

    @Override
    public void inBackground(Runnable work) {
      work.run();
    }

    @Override
    public void fsyncDirectory(Path directory) throws IOException {
      step("fsync the directory");
    }
  }
}
