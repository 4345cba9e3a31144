package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.OnDisk;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.Versions;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an edit changes, what that costs, and how consumers learn of it. */
class ChangesTest {
  @TempDir Path directory;

  @Test
  void oneSampleOnTheCornerOfFourPagesChangesFourPatchesAndEverybodySeesIt() {
    try (World world = World.create(directory, Versions.GRID, Versions::advance)) {
      Cursor before = world.snapshot().cursor();
      world.edit(edit -> edit.fillHeights(128, 128, 1, 1, 9000));
      assertSpike(world.snapshot(), before);
      world.compact();
      try (World reopened = World.openReadOnly(directory)) {
        assertSpike(reopened.snapshot(), before);
      }
    }
  }

  private static void assertSpike(Snapshot now, Cursor before) {
    assertThat(now.changedSince(before).patches())
        .allMatch(patch -> patch.revision() == 2)
        .extracting(Changes.Patch::area)
        .containsExactly(
            new Area(112, 112, 17, 17),
            new Area(128, 112, 17, 17),
            new Area(112, 128, 17, 17),
            new Area(128, 128, 17, 17));
    assertThat(now.heightRange()).isEqualTo(new HeightRange(1, 9000));
    assertThat(now.ground(Probe.collisionDown(), 128, 128)).isEqualTo(9000);
  }

  @Test
  void aBlockAcrossTheCornerOfFourPagesHasTheShapeOfOneInsideAPage() {
    try (World world = World.create(directory, Versions.GRID)) {
      world.edit(edit -> edit.fillHeights(126, 126, 4, 4, 7));
      world.edit(edit -> edit.fillHeights(36, 36, 4, 4, 7));
      Snapshot now = world.snapshot();
      assertThat(now.height(128, 128)).isEqualTo(7);
      for (double y = 34; y < 42; y += 0.125) {
        for (double x = 34; x < 42; x += 0.125) {
          assertThat(now.height(x + 90, y + 90)).isEqualTo(now.height(x, y));
        }
      }
    }
  }

  @Test
  void aCraterWritesAsMuchInALargeWorldAsInASmallOne() {
    assertThat(bytesForACrater(8192)).isLessThan(20_000).isLessThan(bytesForACrater(257) * 3 / 2);
  }

  private long bytesForACrater(int size) {
    AtomicLong written = new AtomicLong();
    UnforcedDisk disk =
        new UnforcedDisk() {
          @Override
          public void beforeWrite(int bytes) {
            written.addAndGet(bytes);
          }
        };
    Path path = directory.resolve("w" + size);
    try (World world =
        OnDisk.create(
            path, Grid.of(size, size), disk, edit -> edit.fillHeights(0, 0, size, 257, 5))) {
      world.edit(edit -> edit.fillHeights(20, 20, 8, 8, 4));
      written.set(0);
      world.edit(edit -> edit.fillHeights(20, 20, 8, 8, 3));
      return written.get();
    }
  }

  @Test
  void everythingOfTheActiveWorldsGridIsWhatWasWritten() {
    try (World world = World.create(directory, Grid.activeWorlds())) {
      world.edit(edit -> edit.fillHeights(-32_000 + 1, 32_000 + 1, 2, 2, 3));
      Snapshot now = world.snapshot();
      Changes all = now.changedSince(Cursor.NONE);
      assertThat(all.startsAfresh()).isTrue();
      assertThat(all.patches())
          .extracting(Changes.Patch::area)
          .containsExactly(new Area(-32_000, 32_000, 17, 17));
      assertThat(now.changedSince(new Cursor(world.identity(), 2)).patches())
          .isEqualTo(all.patches());
      assertThat(now.changedSince(all.cursor()).isEmpty()).isTrue();
      Changes.Patch patch = all.patches().getFirst();
      assertThatIllegalArgumentException().isThrownBy(() -> patch.getHeights(new float[288]));
      now.close();
      assertThat(all.patches().getFirst().revision()).isEqualTo(1);
      assertThatIllegalStateException().isThrownBy(() -> patch.getHeights(new float[289]));
    }
  }

  @Test
  void pagesThatDidNotChangeAreNotRead() throws IOException {
    try (World world = World.create(directory, Versions.GRID, Versions::advance)) {
      world.edit(edit -> edit.fillHeights(300, 300, 1, 1, 5));
    }
    try (RandomAccessFile map =
        new RandomAccessFile(directory.resolve("pages-1.map").toFile(), "rw")) {
      map.seek(20_000 + 102_528);
      map.writeLong(-1);
    }
    try (World world = World.openReadOnly(directory)) {
      Snapshot now = world.snapshot();
      assertThat(now.changedSince(new Cursor(world.identity(), 1)).patches()).hasSize(1);
      assertThatThrownBy(() -> now.changedSince(Cursor.NONE)).isInstanceOf(WorldException.class);
    }
  }

  @Test
  void aWaitEndsWithARevisionTheTimeOrAnInterrupt() throws InterruptedException {
    try (World world = World.create(directory, Versions.GRID)) {
      Cursor seen = world.snapshot().cursor();
      assertThat(world.awaitRevisionAfter(seen, Duration.ofMillis(5))).isFalse();
      assertThat(world.awaitRevisionAfter(Cursor.NONE, Duration.ZERO)).isTrue();
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> world.awaitRevisionAfter(seen, Duration.ofDays(1)))
          .isInstanceOf(InterruptedException.class);
      world.edit(_ -> {});
      assertThat(world.awaitRevisionAfter(seen, Duration.ZERO)).isTrue();
    }
  }
}
