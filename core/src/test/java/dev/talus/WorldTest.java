package dev.talus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract of the public API: life cycle, refusals and threads. */
class WorldTest {
  private static final Grid GRID = Grid.openSim(256);

  @TempDir Path directory;

  private static void assertFails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            WorldException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  @Test
  void whatIsNoWorldIsRefusedAndLeftAlone() throws IOException {
    Path file = Files.writeString(directory.resolve("notes.txt"), "mine");
    for (Path path : List.of(directory, file, directory.resolve("missing"))) {
      assertFails(Reason.NOT_A_WORLD, () -> World.open(path));
      assertFails(Reason.NOT_A_WORLD, () -> World.openReadOnly(path));
    }
    assertFails(Reason.ALREADY_EXISTS, () -> World.create(directory, GRID));
    assertFails(Reason.ALREADY_EXISTS, () -> World.create(file, GRID));
    assertThat(directory.toFile().list()).containsExactly("notes.txt");
    assertThat(file).hasContent("mine");
  }

  @Test
  void aWorldIsNotCreatedOverAnother() {
    try (World world = World.create(directory, GRID)) {
      assertFails(Reason.ALREADY_EXISTS, () -> World.create(directory, Grid.of(2, 2)));
      try (World again = World.openReadOnly(directory)) {
        assertThat(again.identity()).isEqualTo(world.identity());
      }
    }
  }

  @Test
  void aFailedCreationLeavesNothing() {
    Editor<IOException> failing =
        edit -> {
          edit.fillHeights(0, 0, 9, 9, 1);
          throw new IOException("bad file");
        };
    assertThatThrownBy(() -> World.create(directory.resolve("a/b"), GRID, failing))
        .hasMessage("bad file");
    assertThatThrownBy(() -> World.create(directory, GRID, failing)).hasMessage("bad file");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void onlyChangedPagesAreStoredEvenOnTheLargestGrid() {
    try (World world = World.create(directory, Grid.of(262_145, 262_145).withDefaultHeight(3))) {
      world.edit(edit -> edit.fillHeights(0, 0, 300, 300, 3));
      world.edit(edit -> edit.fillHeights(262_144, 262_144, 1, 1, 7));
      try (Snapshot now = world.snapshot()) {
        assertThat(now.storedPages()).isEqualTo(1);
        assertThat(now.height(262_144, 262_144)).isEqualTo(7);
        assertThat(now.height(100_000, 5)).isEqualTo(3);
        assertThat(now.heightRange()).isEqualTo(new HeightRange(3, 7));
        assertThat(now.writtenArea()).contains(new Area(262_016, 262_016, 129, 129));
      }
    }
  }

  @Test
  void aRefusedCallChangesNothing() {
    try (World world = World.create(directory, GRID)) {
      world.edit(
          edit -> {
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.setHeights(0, 0, 2, 1, new float[] {1, Float.NaN}))
                .withMessageContaining("(1, 0)");
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.setHeights(0, 0, 2, 2, new float[3]));
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.setMaterials(0, 0, 2, 1, new int[] {1, 65_536}));
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.fillMaterials(0, 0, 1, 1, -1));
            assertThatIllegalArgumentException()
                .isThrownBy(() -> edit.setProperty("a", "x".repeat(32_000)));
            assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> edit.fillHeights(250, 0, 7, 1, 1));
            assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> edit.fillHoles(255, 0, 1, 1, true));
            assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> edit.setNoData(1, 1, Integer.MAX_VALUE, 1));
          });
      try (Snapshot now = world.snapshot()) {
        assertThat(now.storedPages()).isZero();
        assertThat(now.properties()).isEmpty();
      }
    }
  }

  @Test
  void batchesCheckTheirArraysAndKeepToTheirRange() {
    try (World world = World.create(directory, GRID);
        Snapshot now = world.snapshot()) {
      float[] out = new float[4];
      assertThatIllegalArgumentException()
          .isThrownBy(() -> now.heights(new float[4], new float[3], out));
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> now.heights(new double[4], new double[3], out, 1, 3));
      assertThatIndexOutOfBoundsException()
          .isThrownBy(() -> now.heights(Lattice.of(0, 0, 1, 1, 5, 1), out));
      now.heights(Lattice.of(0, 0, 1, 1, 0, 9), out);
      now.heights(new float[4], new float[4], out, 1, 2);
      assertThat(out).containsExactly(0, 21, 21, 0);
    }
  }

  @Test
  void propertiesBelongToTheirRevision() {
    String longest = "é".repeat(15_995);
    try (World world = World.create(directory, GRID, edit -> edit.setProperty("region", "a'; b"));
        Snapshot first = world.snapshot()) {
      world.edit(
          edit -> {
            edit.removeProperty("region");
            edit.setProperty("legend", longest);
          });
      world.edit(_ -> {});
      assertThat(first.properties()).isEqualTo(Map.of("region", "a'; b"));
    }
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertThat(now.revision()).isEqualTo(3);
      assertThat(now.properties()).isEqualTo(Map.of("legend", longest));
    }
  }

  @Test
  void misuseThrows() {
    List<Edit> leaked = new ArrayList<>();
    World world = World.create(directory, GRID, leaked::add);
    assertThatIllegalStateException()
        .isThrownBy(() -> leaked.getFirst().fillHeights(0, 0, 1, 1, 1));
    assertThatIllegalStateException().isThrownBy(() -> world.edit(_ -> world.edit(_ -> {})));
    assertThatIllegalStateException().isThrownBy(() -> world.edit(_ -> world.close()));
    try (World readOnly = World.openReadOnly(directory)) {
      assertThatIllegalStateException().isThrownBy(() -> readOnly.edit(_ -> {}));
    }
    Snapshot closed = world.snapshot();
    Snapshot open = world.snapshot();
    closed.close();
    closed.close();
    assertThatIllegalStateException().isThrownBy(() -> closed.height(1, 1));
    assertThat(open.height(1, 1)).isEqualTo(21);
    world.close();
    world.close();
    assertThatIllegalStateException().isThrownBy(() -> open.height(1, 1));
    assertThatIllegalStateException().isThrownBy(world::snapshot);
    assertThatIllegalStateException().isThrownBy(() -> world.edit(_ -> {}));
  }

  @Test
  void closingUnderRunningBatchesThrowsInThem() throws InterruptedException {
    World.warmUp();
    World world = World.create(directory, GRID);
    Snapshot now = world.snapshot();
    CountDownLatch running = new CountDownLatch(2);
    Runnable query =
        () -> {
          float[] out = new float[1 << 20];
          for (int round = 0; ; round++) {
            now.heights(Lattice.of(0, 0, 0.2, 0.2, 1024, 1024), out);
            if (round == 5) {
              running.countDown();
            }
          }
        };
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<?>> batches = List.of(threads.submit(query), threads.submit(query));
      running.await();
      world.close();
      batches.forEach(
          batch -> assertThatThrownBy(batch::get).hasCauseInstanceOf(IllegalStateException.class));
    }
  }

  @Test
  void threadsEditAndQueryAtOnceAndLoseNoUpdate() throws Exception {
    World.warmUp();
    try (World world = World.create(directory, Grid.of(200, 200));
        ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<?>> work = new ArrayList<>();
      for (int thread = 0; thread < 6; thread++) {
        work.add(threads.submit(() -> raiseAndRead(world, 25)));
      }
      for (Future<?> task : work) {
        task.get();
      }
      try (Snapshot now = world.snapshot()) {
        assertThat(now.height(7, 7)).isEqualTo(150);
      }
    }
  }

  private static void raiseAndRead(World world, int times) {
    float[] out = new float[199 * 199];
    for (int n = 0; n < times; n++) {
      world.edit(edit -> edit.fillHeights(0, 0, 200, 200, edit.sample(0, 0) + 1));
      try (Snapshot now = world.snapshot()) {
        now.heights(Lattice.of(0.5, 0.25, 1, 1, 199, 199), out);
        assertThat(out).containsOnly((float) now.revision());
      }
    }
  }

  @Test
  void anInterruptStopsAWaitButHarmsNoWorld() {
    try (World world = World.create(directory, GRID)) {
      world.edit(
          edit -> {
            edit.fillHeights(0, 0, 256, 256, 5);
            Thread.currentThread().interrupt();
          });
      try (World reader = World.openReadOnly(directory);
          Snapshot now = reader.snapshot()) {
        assertThat(now.height(1, 1)).isEqualTo(5);
      }
      assertFails(Reason.BUSY, () -> world.edit(_ -> {}));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(world.edit(edit -> edit.fillHeights(0, 0, 256, 256, 6))).isEqualTo(2);
    }
  }
}
