package dev.talus.proptest.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.internal.store.file.Disk;
import dev.talus.internal.store.file.Folder;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.WindowsDisk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The store under Windows's rules for files, which {@link WindowsDisk} enforces on Linux. */
@EnabledOnOs(OS.LINUX)
class WindowsRulesTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final WindowsDisk disk = new WindowsDisk();
  private Path directory;
  private Path path;

  @BeforeEach
  void findRealPath(@TempDir Path temporary) throws IOException {
    directory = temporary.toRealPath();
    path = directory.resolve("new/world");
  }

  private World create() {
    return OnDisk.create(path, Steps.SMALL, disk, Steps::advance);
  }

  private List<String> pageFiles() {
    return List.of(path.toFile().list((_, name) -> name.endsWith(".map")));
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (long start = System.nanoTime(); !condition.getAsBoolean(); Thread.sleep(5)) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(PATIENCE);
    }
  }

  /** Grows the world, changes its town, publishes, compacts and backs up. */
  private static void live(World world, Path copy, Disk disk) {
    List<Snapshot> held = new ArrayList<>();
    for (int n = 0; n < 4; n++) {
      world.edit(Steps::advance);
      held.add(world.snapshot());
    }
    world.publish(Steps::advance);
    world.publish(Steps::advance);
    world.flush();
    world.compact();
    OnDisk.backup(held.getFirst(), copy, disk);
    assertThat(held).map(old -> Steps.requireWhole(old).step()).containsExactly(2, 3, 4, 5);
  }

  @Test
  void aWorldLivesItsWholeLifeAndClosingLetsGoOfEveryFile() throws IOException {
    try (World world = create()) {
      live(world, directory.resolve("copy"), disk);
      assertThat(pageFiles()).hasSize(3);
    }
    assertThat(pageFiles()).hasSize(1);
    for (String name : path.toFile().list()) {
      assertThat(WindowsDisk.isInUse(path.resolve(name))).as(name).isFalse();
    }
    assertThat(Steps.inspect(path).step()).isEqualTo(7);
    assertThat(Steps.inspect(directory.resolve("copy")).step()).isEqualTo(2);
  }

  /** The tests of power cuts show that those fsyncs are enough. */
  @Test
  void theLockFileIsFlushedWhereverOtherSystemsFsyncTheFolder() throws IOException {
    List<String> windows = new ArrayList<>();
    List<String> posix = new ArrayList<>();
    liveIn(
        "windows",
        new WindowsDisk() {
          @Override
          public void force(Path file) {
            windows.add(file.getFileName().toString());
          }
        });
    liveIn(
        "posix",
        new UnforcedDisk.Idle() {
          @Override
          public void force(Path file) {
            posix.add(file.getFileName().toString());
          }

          @Override
          public void fsyncDirectory(Path folder) {
            posix.add("talus.locks");
          }
        });
    assertThat(windows).contains("talus.locks").isEqualTo(posix);
  }

  private void liveIn(String name, Disk watched) throws IOException {
    Path folder = Files.createDirectory(directory.resolve(name));
    try (World world = OnDisk.create(folder, Steps.SMALL, watched, Steps::advance)) {
      live(world, Files.createDirectory(directory.resolve(name + "-copy")), watched);
    }
  }

  @Test
  void compactedFilesGoOnceTheLastSnapshotOfThemIsClosed() throws InterruptedException {
    try (World world = create()) {
      Snapshot old = world.snapshot();
      world.compact();
      Steps.newest(world);
      assertThat(pageFiles()).hasSize(2);
      assertThat(Steps.requireWhole(old).step()).isEqualTo(1);
      old.close();
      await(() -> pageFiles().equals(List.of("pages-2.map")));
    }
  }

  @Test
  void aReaderDeletesWhatItKeptAWriterThatHasEndedFromDeleting() throws InterruptedException {
    create().close();
    try (World reader = OnDisk.open(path, disk)) {
      try (World writer = OnDisk.open(path, disk)) {
        writer.compact();
      }
      assertThat(pageFiles()).hasSize(2);
      Steps.newest(reader);
      await(() -> pageFiles().equals(List.of("pages-2.map")));
    }
  }

  @Test
  void theNextWriterDeletesWhatEveryoneLeft() {
    create().close();
    try (World _ = OnDisk.open(path, disk);
        World writer = OnDisk.open(path, disk)) {
      writer.compact();
    }
    assertThat(pageFiles()).hasSize(2);
    try (World world = OnDisk.open(path, disk)) {
      world.edit(Steps::advance);
      assertThat(pageFiles()).containsExactly("pages-2.map");
    }
  }

  @Test
  void aFirstLoadLeavesOneFileOfAboutItsOwnSize() throws IOException {
    int side = 10 * Grid.PAGE_CELLS + 1;
    OnDisk.create(
            path, Grid.of(50_000, 50_000), disk, edit -> edit.fillHeights(0, 0, side, side, 3))
        .close();
    assertThat(pageFiles()).containsExactly("pages-2.map");
    assertThat(Files.size(path.resolve("pages-2.map"))).isLessThan(30_000_000);
  }

  @Test
  void anEditBesideALivingPublisherSkipsNoNumbers() {
    try (World publisher = create();
        World other = OnDisk.open(path, disk)) {
      long published = publisher.publish(Steps::advance);
      assertThat(other.edit(Steps::advance)).isEqualTo(published + 1);
    }
  }

  @Test
  void aFailedCreationLeavesNothing() {
    assertThatThrownBy(
            () ->
                OnDisk.create(
                    path,
                    Steps.SMALL,
                    disk,
                    edit -> {
                      Steps.advance(edit);
                      throw new IllegalStateException("on purpose");
                    }))
        .hasMessage("on purpose")
        .hasNoSuppressedExceptions();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aFileIsReplacedOnceItsReaderHasDone() throws Exception {
    Path target = Files.writeString(directory.resolve("target"), "old");
    Files.writeString(directory.resolve("source"), "new");
    try (Folder folder = new Folder(directory, disk)) {
      CompletableFuture<Void> renaming;
      try (Closeable _ = Files.newInputStream(target)) {
        renaming = CompletableFuture.runAsync(() -> folder.rename("source", "target"));
        await(() -> disk.refusals.get() > 0);
      }
      renaming.join();
    }
    assertThat(target).hasContent("new");
  }

  /** Without file keys, that is the only way to know that a name still means the same file. */
  @Test
  void anOpenWorldKeepsItsControlAndLockFilesOpen() throws IOException {
    create().close();
    try (Folder folder = new Folder(path, disk);
        World _ = OnDisk.open(path, disk)) {
      assertThat(List.of("talus.control", "talus.locks", "talus.guard"))
          .noneMatch(folder::tryToDelete);
      // Locks there forbid reading and writing, so they must cover no data.
      assertThat(path.resolve("talus.locks")).isEmptyFile();
      assertThat(path.resolve("talus.guard")).isEmptyFile();
    }
  }

  @Test
  void aLinkThatComesToLeadToAnotherWorldIsNoticed() throws IOException {
    create().close();
    Path other = directory.resolve("other");
    OnDisk.create(other, Steps.SMALL, disk, _ -> {}).close();
    Path link = Files.createSymbolicLink(directory.resolve("current"), path);
    try (World world = OnDisk.open(link, disk)) {
      world.edit(Steps::advance);
      Files.delete(link);
      Files.createSymbolicLink(link, other);
      assertThatThrownBy(() -> world.edit(Steps::advance))
          .isInstanceOfSatisfying(
              WorldException.class,
              e -> assertThat(e.reason()).isEqualTo(WorldException.Reason.NOT_A_WORLD));
    }
    assertThat(Steps.inspect(path).step()).isEqualTo(2);
    assertThat(Steps.inspect(other).step()).isZero();
  }
}
