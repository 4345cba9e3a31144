package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.apache.commons.io.file.PathUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged world gives a named error or the right answer. */
class DamageTest {
  /** Kept reachable, or they would lose their pins. */
  private final List<Snapshot> pins = new ArrayList<>();

  @TempDir Path directory;

  @BeforeEach
  void create() {
    try (World world = World.create(directory, Versions.GRID, Versions::advance)) {
      world.edit(Versions::advance);
    }
  }

  private long read() {
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      return Versions.requireWhole(now);
    }
  }

  private void flip(String name, long position, int bits) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
      file.seek(position);
      int old = file.read();
      file.seek(position);
      file.write(old ^ bits);
    }
  }

  private static void assertFails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            WorldException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  @ParameterizedTest
  @CsvSource({
    "talus.control, 0, 92, true",
    "talus.control, 4096, 24, false",
    "talus.control, 24576, 112, true",
    "talus.control, 57344, 112, false",
    "talus.control, 90112, 16, false",
    "pages-1.map, 2883584, 608, true",
    "pages-1.map, 0, 1950000, true"
  })
  void aFlippedBitNeverGivesAWrongHeightOrAnOldRevision(
      String name, int from, int length, boolean matters) throws IOException {
    Random random = new Random(10);
    int refusals = 0;
    for (int n = 0; n < 60; n++) {
      long position = from + (long) random.nextInt(length);
      int bit = 1 << random.nextInt(8);
      flip(name, position, bit);
      try {
        assertThat(read()).isEqualTo(2);
      } catch (WorldException e) {
        assertThat(e.reason()).isIn(Reason.DAMAGED, Reason.NEWER_FORMAT);
        refusals++;
      }
      flip(name, position, bit);
    }
    assertThat(refusals > 0).isEqualTo(matters);
  }

  @Test
  void anEditDoesNotBuildOnADamagedPage() throws IOException {
    // Slots 10 to 18 hold revision 2.
    for (int slot = 10; slot <= 18; slot++) {
      flip("pages-1.map", 20_000 + slot * 102_528L, 1);
    }
    try (World world = World.open(directory)) {
      assertFails(Reason.DAMAGED, () -> world.edit(edit -> edit.fillHeights(0, 0, 1, 1, 5)));
    }
  }

  @Test
  void aWalkThatMeetsADamagedPageMovesNoBody() throws IOException {
    flip("pages-1.map", 20_000 + 18 * 102_528L, 1);
    // Many bodies on the first page, and then one that walks from a whole page into the last.
    double[] xs = new double[200];
    Arrays.fill(xs, 10);
    xs[199] = 250;
    double[] ys = xs.clone();
    double[] zs = new double[xs.length];
    Arrays.fill(zs, 3);
    double[] steps = xs.clone();
    Arrays.fill(steps, 20);
    double[][] before = {xs.clone(), ys.clone(), zs.clone()};
    Walker.Bodies bodies = Walker.Bodies.of(xs, ys, zs);
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertFails(Reason.DAMAGED, () -> now.walk(Walker.standard(), bodies, steps, steps));
      assertThat(new double[][] {xs, ys, zs}).isDeepEqualTo(before);
      now.walk(Walker.standard(), bodies, steps, steps, 0, 199);
      assertThat(new double[] {xs[0], ys[0], zs[0]}).containsExactly(30, 30, 2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"talus.control", "pages-1.map"})
  void aTruncatedFileIsNamed(String name) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
      file.setLength(file.length() / 2);
    }
    assertFails(Reason.DAMAGED, this::read);
    assertThatThrownBy(() -> World.open(directory))
        .hasMessageContaining(name)
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"talus.locks", "talus.guard", "pages-1.map"})
  void aMissingFileIsNamedAndNotMadeAnew(String name) throws IOException {
    Files.delete(directory.resolve(name));
    assertThatThrownBy(() -> World.open(directory))
        .hasMessageContaining(name)
        .hasMessageContaining("missing");
    assertThat(directory.resolve(name)).doesNotExist();
  }

  @Test
  void verifyCountsTheDamagedPagesEvenIfTheyWereReadBefore() throws IOException {
    try (World world = World.open(directory);
        Snapshot now = world.snapshot()) {
      assertThat(world.verify()).isEqualTo(Versions.requireWhole(now));
      flip("pages-1.map", 20_000 + 10 * 102_528L, 1);
      flip("pages-1.map", 20_000 + 18 * 102_528L, 1);
      assertThatThrownBy(world::verify)
          .hasMessageContaining("sample (0, 0) fails its checksum (1 of 2 faults)")
          .satisfies(e -> assertThat(e.getSuppressed()[0]).hasMessageContaining("(256, 256)"));
      assertFails(Reason.DAMAGED, world::compact);
      assertFails(Reason.DAMAGED, () -> now.backup(directory.resolve("copy")));
      assertThat(directory.resolve("copy")).doesNotExist();
    }
  }

  @Test
  void compactingReplacesADamagedHeaderOfTheMap() throws IOException {
    flip("pages-1.map", 100, 1);
    try (World world = World.open(directory)) {
      assertFails(Reason.DAMAGED, world::verify);
      assertThat(world.compact()).isEqualTo(world.verify());
    }
  }

  @Test
  void aWriterSurvivesAnyFlipInChroniclesOwnBytes(@TempDir Path copies) throws IOException {
    Random random = new Random(4);
    long firstEntry = ChronicleView.firstValueOffset(directory) - 64;
    for (int n = 0; n < 30; n++) {
      long position =
          n % 2 == 0
              ? random.nextLong(4096, firstEntry)
              : firstEntry + random.nextInt(19) * 102_528L + random.nextInt(16);
      int bit = 1 << random.nextInt(8);
      flip("pages-1.map", position, bit);
      Path copy = copies.resolve("copy" + n);
      PathUtils.copyDirectory(directory, copy);
      flip("pages-1.map", position, bit);
      try (World world = OnDisk.open(copy, new UnforcedDisk())) {
        // The snapshots make the edits add copies, and then grow the file.
        for (int revision = 3; revision <= 6; revision++) {
          pins.add(world.snapshot());
          assertThat(Versions.requireWhole(pins.getLast())).isEqualTo(revision - 1);
          world.edit(Versions::advance);
        }
        assertThat(world.verify()).isEqualTo(6);
      }
    }
  }

  /** What copying the files one by one during edits can give. */
  @Test
  void pagesOlderThanTheControlFileAreRefusedEvenInTheSameSlots(@TempDir Path old)
      throws IOException {
    PathUtils.copyDirectory(directory, old);
    try (World world = World.open(directory)) {
      world.edit(Versions::advance);
      world.edit(Versions::advance);
    }
    String name = "pages-1.map";
    Files.copy(old.resolve(name), directory.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    assertFails(Reason.DAMAGED, this::read);
  }

  @ParameterizedTest
  @ValueSource(strings = {"talus.control", "pages-1.map"})
  void aFileTruncatedUnderAnOpenWorldEndsNoProcess(String name) throws IOException {
    try (Jvm child = new Jvm(Jvm.BRIEF_WRITER, OtherProcess.class, directory)) {
      child.ask("open to write");
      assertThat(child.ask("edit")).isEqualTo("3");
      assertThat(child.ask("hold")).isEqualTo("3");
      try (RandomAccessFile file = new RandomAccessFile(directory.resolve(name).toFile(), "rw")) {
        file.setLength(0);
      }
      assertThat(child.ask("read held"))
          .matches(name.endsWith(".map") ? "DAMAGED.*cut short.*" : "3");
      for (String order : List.of("edit", "compact", "verify")) {
        assertThat(child.ask(order)).startsWith("DAMAGED").contains(name);
      }
    }
  }

  @Test
  void aWriterLeavesAloneTheBackupThatTookItsDirectorysPlace(@TempDir Path parent)
      throws IOException {
    Path live = parent.resolve("live");
    try (World world = World.create(live, Versions.GRID, Versions::advance);
        Snapshot now = world.snapshot()) {
      now.backup(parent.resolve("copy"));
      Files.move(live, parent.resolve("old"));
      Files.move(parent.resolve("copy"), live);
      assertFails(Reason.NOT_A_WORLD, () -> world.edit(Versions::advance));
      assertFails(Reason.NOT_A_WORLD, world::compact);
    }
    try (World restored = World.openReadOnly(live)) {
      assertThat(restored.verify()).isEqualTo(1);
    }
  }

  @Test
  void anUpgradeIsNoticedByAProcessThatHasTheWorldOpen() throws IOException {
    try (World reader = World.openReadOnly(directory);
        World writer = World.open(directory);
        RandomAccessFile control =
            new RandomAccessFile(directory.resolve("talus.control").toFile(), "rw")) {
      writer.edit(_ -> {});
      ByteBuffer record = ByteBuffer.allocate(20).order(ByteOrder.LITTLE_ENDIAN);
      record.putInt(0).putInt(20).putLong(3).putInt(3);
      CRC32C crc = new CRC32C();
      crc.update(record.array(), 4, 16);
      control.seek(57_344);
      control.write(record.putInt(0, (int) crc.getValue()).array());
      assertFails(Reason.NEWER_FORMAT, reader::snapshot);
      assertFails(Reason.NEWER_FORMAT, () -> writer.edit(_ -> {}));
    }
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    flip("talus.control", 8, 1);
    assertFails(Reason.NEWER_FORMAT, this::read);
  }
}
