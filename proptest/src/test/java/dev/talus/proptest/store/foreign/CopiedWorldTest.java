package dev.talus.proptest.store.foreign;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.internal.store.file.Disk;
import dev.talus.proptest.store.rig.UnforcedDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cursors in a folder that was copied by other means than a backup, and then edited. */
class CopiedWorldTest {
  @TempDir Path parent;
  private Path live;
  private Path copy;

  @BeforeEach
  void create() {
    live = parent.resolve("live");
    copy = parent.resolve("copy");
    World.create(live, Grid.of(200, 20)).close();
  }

  /** Makes a revision for each patch, and returns the last cursor. */
  private static Cursor raise(Path folder, int... patches) {
    try (World world = World.open(folder)) {
      for (int patch : patches) {
        world.edit(edit -> edit.fillHeights(16 * patch + 8, 8, 1, 1, 5));
      }
      try (Snapshot now = world.snapshot()) {
        assertThat(now.cursor().world()).isEqualTo(world.identity());
        return now.cursor();
      }
    }
  }

  private static String changesSince(Cursor cursor, Path folder) {
    try (World world = World.openReadOnly(folder);
        Snapshot now = world.snapshot()) {
      Changes changes = now.changedSince(cursor);
      assertThat(now.descendsFrom(cursor)).isNotEqualTo(changes.startsAfresh());
      return (changes.startsAfresh() ? "afresh " : "")
          + changes.patches().stream().map(patch -> patch.area().i() / 16).toList();
    }
  }

  enum Restore {
    MV,
    CP,
    /** Replaces only the files that differ. */
    RSYNC,
    /** Writes into only the files that differ, and gives them the backup's times. */
    RSYNC_INPLACE,
    /** The same, but they get the time of the writing, as after an edit. */
    RSYNC_INPLACE_WITHOUT_TIMES
  }

  private void restore(Restore how) throws IOException {
    assumeTrue(
        how != Restore.RSYNC_INPLACE_WITHOUT_TIMES
            || (!OS.WINDOWS.isCurrentOs()
                && Files.getFileStore(live).supportsFileAttributeView("user")),
        "this file system has no extended attributes");
    if (how == Restore.MV) {
      PathUtils.deleteDirectory(live);
      Files.move(copy, live);
      return;
    }
    for (String name : copy.toFile().list()) {
      Path from = copy.resolve(name);
      Path to = live.resolve(name);
      if (how == Restore.CP) {
        Files.write(to, Files.readAllBytes(from));
      } else if (Files.notExists(to) || Files.mismatch(from, to) >= 0) {
        if (how == Restore.RSYNC) {
          Files.move(Files.copy(from, parent.resolve("part")), to, REPLACE_EXISTING);
        } else {
          Files.write(to, Files.readAllBytes(from), CREATE, WRITE);
          if (how == Restore.RSYNC_INPLACE) {
            Files.setLastModifiedTime(to, FileTime.from(Instant.now().minusSeconds(1)));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyCursorsFromAfterTheCopyStartAfresh(Restore how) throws IOException {
    Cursor before = raise(live, 0);
    PathUtils.copyDirectory(live, copy);
    Cursor after = raise(live, 1, 2);
    restore(how);
    Cursor restored = raise(live, 3, 4, 5);

    assertThat(changesSince(after, live)).isEqualTo("afresh [0, 3, 4, 5]");
    assertThat(changesSince(before, live)).isEqualTo("[3, 4, 5]");
    assertThat(restored.revision()).isEqualTo(4);
    assertThat(raise(live, 6).world()).isEqualTo(restored.world());
    assertThat(changesSince(restored, live)).isEqualTo("[6]");
  }

  /** The later backup is past the folder's last revision, but of another history. */
  @Test
  void aSecondRestoreInPlaceShowsToo(@TempDir Path earlier) throws IOException {
    PathUtils.copyDirectory(live, earlier);
    raise(live, 0, 1);
    PathUtils.copyDirectory(live, copy);
    Cursor lost = raise(live, 2);
    Path later = copy;
    copy = earlier;
    restore(Restore.RSYNC_INPLACE_WITHOUT_TIMES);
    raise(live, 3);
    copy = later;
    restore(Restore.RSYNC_INPLACE_WITHOUT_TIMES);
    raise(live, 4, 5);
    assertThat(changesSince(lost, live)).isEqualTo("afresh [0, 1, 4, 5]");
  }

  @Test
  void aNewWorldInAnEmptiedFolderKeepsItsIdentity() throws IOException {
    raise(live, 0, 1);
    PathUtils.cleanDirectory(live);
    World.create(live, Grid.of(200, 20)).close();
    try (World world = World.open(live)) {
      Cursor first = new Cursor(world.identity(), 1);
      assertThat(raise(live, 0)).isEqualTo(first);
    }
  }

  /** The first write gives the control file a time of its own again. */
  @Test
  void aRestoreInPlaceShowsAfterAWriterHasFailed() throws IOException {
    PathUtils.copyDirectory(live, copy);
    Cursor after = raise(live, 1);
    restore(Restore.RSYNC_INPLACE);
    Disk failing =
        new UnforcedDisk() {
          @Override
          public void force(Path file) throws IOException {
            throw new IOException("the disk has failed");
          }
        };
    try (World world = OnDisk.open(live, failing)) {
      assertThatThrownBy(world::compact).isInstanceOf(WorldException.class);
    }
    raise(live, 2, 3);
    assertThat(changesSince(after, live)).isEqualTo("afresh [2, 3]");
  }

  @Test
  void aWaitEndsAtOnceForTheSameNumberOfAnotherCopy() throws Exception {
    PathUtils.copyDirectory(live, copy);
    Cursor original = raise(live, 1);
    Cursor copied = raise(copy, 2);
    assertThat(changesSince(copied, live)).isEqualTo("afresh [1]");
    try (World world = World.openReadOnly(copy)) {
      assertThat(world.awaitRevisionAfter(original, Duration.ZERO)).isTrue();
      assertThat(world.awaitRevisionAfter(copied, Duration.ZERO)).isFalse();
    }
  }

  @Test
  void everyReaderAgreesOnTheNewIdentityBeforeThereIsANewRevision() throws Exception {
    Cursor before = raise(live, 0);
    PathUtils.copyDirectory(live, copy);
    try (World reader = World.openReadOnly(copy);
        World writer = World.open(copy)) {
      writer.edit(
          _ -> {
            assertThat(writer.identity()).isNotEqualTo(before.world());
            Cursor renamed = new Cursor(writer.identity(), before.revision());
            for (World world : List.of(reader, writer)) {
              try (Snapshot now = world.snapshot()) {
                assertThat(now.cursor()).isEqualTo(renamed);
                assertThat(now.descendsFrom(renamed) && now.descendsFrom(before)).isTrue();
              }
            }
          });
      assertThat(reader.identity()).isEqualTo(writer.identity());
    }
  }

  @Test
  void aFolderThatIsOnlyRenamedKeepsItsIdentity() throws IOException {
    Cursor before = raise(live, 0);
    Files.move(live, copy);
    assertThat(raise(copy, 1)).isEqualTo(new Cursor(before.world(), 2));
  }

  @Test
  void aCursorCarriesOnThroughSevenCopies() throws IOException {
    List<Cursor> cursors = new ArrayList<>();
    Path folder = live;
    for (int n = 0; n <= 8; n++) {
      Path next = parent.resolve("copy" + n);
      PathUtils.copyDirectory(folder, next);
      folder = next;
      cursors.add(raise(folder, n));
    }
    assertThat(changesSince(cursors.get(1), folder)).isEqualTo("[2, 3, 4, 5, 6, 7, 8]");
    assertThat(changesSince(cursors.get(0), folder)).startsWith("afresh");
  }
}
