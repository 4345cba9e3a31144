package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Missing permissions, a disk that really is full, interrupts, and closing at a bad time. */
class SurroundingsTest {
  @TempDir Path directory;

  @Test
  void aUserWhoMayOnlyReadCanVerifyAndBackUp() throws IOException {
    Path path = directory.resolve("world");
    World.create(path, Versions.GRID, Versions::advance).close();
    permitFiles(path, "r--r--r--");
    permit(path, "r-xr-xr-x");
    try (Jvm child = unprivileged(path)) {
      assertThat(child.ask("open to write")).startsWith("IO").contains("permission denied");
      assertThat(child.ask("open to read")).hasSize(36);
      for (String order : List.of("hold", "verify", "back up held")) {
        assertThat(child.ask(order)).isEqualTo("1");
      }
      permitFiles(path, "rw-rw-rw-");
      assertThat(child.ask("open to write")).as("with only the directory read-only").hasSize(36);
      assertThat(child.ask("compact")).startsWith("IO").containsIgnoringCase("permission denied");
      assertThat(child.ask("edit")).isEqualTo("2");
      assertThat(child.ask("verify")).isEqualTo("2");
    } finally {
      permit(path, "rwx------");
    }
    try (World copy = World.open(directory.resolve("copy"))) {
      assertThat(Versions.requireWhole(copy.snapshot())).isEqualTo(1);
    }
  }

  /** Root ignores permissions, unless it gives up the capabilities to do so. */
  private Jvm unprivileged(Path path) throws IOException {
    List<String> launcher = List.of();
    if (Files.isWritable(path)) {
      launcher = List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search");
      assumeLaunches(launcher);
    }
    return new Jvm(launcher, Jvm.BRIEF_WRITER, OtherProcess.class, path);
  }

  private static void assumeLaunches(List<String> launcher) {
    List<String> command = Stream.concat(launcher.stream(), Stream.of("true")).toList();
    assumeTrue(Jvm.succeeds(command), "this system cannot run " + launcher);
  }

  private static void permitFiles(Path path, String permissions) throws IOException {
    for (String name : path.toFile().list()) {
      permit(path.resolve(name), permissions);
    }
  }

  private static void permit(Path path, String permissions) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
  }

  @Test
  void newFilesAreSharedAsTheWorldIs() throws IOException {
    try (World world = World.create(directory, Steps.SMALL)) {
      permitFiles(directory, "rw-rw----");
      world.edit(Steps::advance);
      world.compact();
    }
    for (String name : directory.toFile().list()) {
      assertThat(
              PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(name))))
          .as(name)
          .isEqualTo("rw-rw----");
    }
  }

  /** The child mounts a small RAM disk that only it can see, and that goes with it. */
  @Test
  void aFullDiskGivesANamedErrorAndLosesNothing() throws IOException {
    List<String> launcher =
        List.of(
            "unshare",
            "-rm",
            "sh",
            "-c",
            "mount -t tmpfs -o size=6m tmpfs \"$0\" && exec \"$@\"",
            directory.toString());
    assumeLaunches(launcher);
    try (Jvm child = new Jvm(launcher, Jvm.BRIEF_WRITER, OnAFullDisk.class, directory)) {
      assertThat(child.line()).matches("[1-9][0-9]+ refused, [1-9][0-9]* done");
    }
  }

  /** Tries each kind of write with less and less room left. */
  static final class OnAFullDisk {
    private static int refused;
    private static int done;

    private OnAFullDisk() {}

    public static void main(String[] args) throws IOException {
      Path disk = Path.of(args[0]);
      for (int room : new int[] {0, 4, 8, 12, 16, 24, 110, 130, 220, 330, 450, 750, 1000, 2000}) {
        Path path = disk.resolve("world");
        try (World world = World.create(path, Steps.SMALL, Steps::advance)) {
          attempt(disk, room, () -> World.create(disk.resolve("new"), Steps.SMALL).close());
          attempt(disk, room, () -> world.compact());
          for (int step = 2; step <= 4; step++) {
            Snapshot held = world.snapshot();
            attempt(disk, room, () -> held.backup(disk.resolve("copy" + held.revision())));
            if (!attempt(disk, room, () -> world.edit(Steps::advance))) {
              assertThat(Steps.inspect(path).step()).isEqualTo(step - 1);
              world.edit(Steps::advance);
            }
            assertThat(Steps.inspect(path).step()).isEqualTo(step);
            assertThat(Steps.requireWhole(held).step()).isEqualTo(step - 1);
          }
        }
        PathUtils.cleanDirectory(disk);
      }
      System.out.println(refused + " refused, " + done + " done");
    }

    private static boolean attempt(Path disk, int roomKiB, Runnable action) throws IOException {
      Path ballast = disk.resolve("ballast");
      Files.write(
          ballast,
          new byte[(int) Math.max(0, Files.getFileStore(disk).getUsableSpace() - roomKiB * 1024L)]);
      try {
        action.run();
        done++;
        return true;
      } catch (WorldException e) {
        assertThat(e.reason()).isEqualTo(WorldException.Reason.IO);
        assertThat(e.getMessage()).containsAnyOf("No space left", "disk may be full");
        refused++;
        return false;
      } finally {
        Files.delete(ballast);
      }
    }
  }

  @Test
  void interruptsAtAnyTimeStopOnlyTheWaitForTheTurn() throws IOException {
    Path path = directory.resolve("world");
    try (Jvm child = new Jvm(Jvm.BRIEF_WRITER, Interrupted.class, path)) {
      assertThat(Integer.parseInt(child.line()))
          .isEqualTo(Steps.inspect(path).step())
          .isGreaterThan(5);
    }
  }

  /** In a JVM of its own, so that the interrupts also meet the loading of Chronicle. */
  static final class Interrupted {
    private Interrupted() {}

    public static void main(String[] args) throws Exception {
      FutureTask<Integer> work = new FutureTask<>(() -> workThroughInterrupts(Path.of(args[0])));
      Thread worker = Thread.ofPlatform().start(work);
      Random random = new Random(5);
      while (!work.isDone()) {
        LockSupport.parkNanos(random.nextInt(2_000_000));
        worker.interrupt();
      }
      System.out.println(work.get());
    }
  }

  private static int workThroughInterrupts(Path path) {
    World.create(path, Steps.SMALL).close();
    int steps = 0;
    for (int round = 0; round < 25; round++) {
      try (World world = World.open(path);
          Snapshot held = world.snapshot()) {
        held.backup(path.resolveSibling("copy" + round));
        Thread.interrupted();
        world.edit(Steps::advance);
        steps++;
        Thread.interrupted();
        world.compact();
        assertThat(Steps.requireWhole(held).step() + 1).isEqualTo(Steps.inspect(path).step());
      } catch (WorldException e) {
        assertThat(e).hasMessageStartingWith("interrupted while waiting");
      }
    }
    return steps;
  }

  @Test
  void closingTheWorldEndsBackupsWaitsAndListsOfChanges() throws Exception {
    World world = World.create(directory.resolve("world"), Steps.LARGE, Steps::advance);
    Snapshot now = world.snapshot();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<?>> running = new ArrayList<>();
      running.add(threads.submit(() -> world.awaitRevisionAfter(now.cursor(), Duration.ofDays(1))));
      running.add(threads.submit(() -> repeat(_ -> now.changedSince(Cursor.NONE))));
      running.add(threads.submit(() -> repeat(n -> now.backup(directory.resolve("copy" + n)))));
      while (!Files.exists(directory.resolve("copy2")) && !running.getLast().isDone()) {
        Thread.sleep(1);
      }
      world.close();
      running.forEach(
          task -> assertThatThrownBy(task::get).hasCauseInstanceOf(IllegalStateException.class));
    }
    for (String name : directory.toFile().list()) {
      assertThat(Steps.inspect(directory.resolve(name)).step()).isEqualTo(1);
    }
  }

  private static void repeat(Consumer<Integer> action) {
    for (int n = 0; ; n++) {
      action.accept(n);
    }
  }
}
