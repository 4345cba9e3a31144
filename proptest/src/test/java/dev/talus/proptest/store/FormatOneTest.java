package dev.talus.proptest.store;

import static dev.talus.proptest.store.FormatOneWorld.GRID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.HeightRange;
import dev.talus.OnDisk;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.Model;
import dev.talus.proptest.store.rig.PowerCutDisk;
import dev.talus.proptest.store.rig.PowerCutDisk.Moment;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every version of Talus, with any version of Chronicle Map, must read and edit this world. */
class FormatOneTest {
  /** Kept reachable, or they would lose their pins. */
  private final List<Snapshot> pins = new ArrayList<>();

  private static final UUID IDENTITY = UUID.fromString("c022c1d2-7b97-4b62-920b-67bd846c6945");

  @TempDir Path directory;

  @BeforeEach
  void unpack() throws IOException {
    Fixtures.unpack(1, directory);
  }

  @Test
  void itReadsAsItWasWritten() {
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertThat(world.verify()).isEqualTo(5);
      assertThat(now.cursor()).isEqualTo(new Cursor(IDENTITY, 5));
      assertContent(now);
    }
  }

  @Test
  void itCanBeEditedGrownAndCompacted() throws IOException {
    try (World world = World.open(directory)) {
      Snapshot first = world.snapshot();
      world.edit(edit -> edit.fillHeights(0, 125, 1, 1, 2));
      assertThat(ChronicleView.read(directory)).as("the old index, added to").hasSize(8);
      for (int n = 0; n < 4; n++) {
        float height = n;
        pins.add(world.snapshot());
        world.edit(edit -> edit.fillHeights(-64, -8, 300, 140, height));
      }
      assertThat(directory.resolve("pages-3.map")).exists();
      world.edit(edit -> edit.restore(first, GRID.area()));
      world.edit(edit -> assertThat(edit.place(FormatOneWorld.HOUSE)).isEqualTo(5));
      world.edit(edit -> edit.remove(5));
      assertThat(world.compact()).isEqualTo(world.verify());
      assertTerrain(world.snapshot());
      assertTown(world.snapshot());
    }
  }

  @Test
  void readingItChangesNoByte(@TempDir Path original) throws IOException {
    Fixtures.unpack(1, original);
    try (World world = World.open(directory)) {
      world.flush();
      assertContent(world.snapshot());
    }
    assertThat(PathUtils.directoryAndFileContentEquals(directory, original)).isTrue();
  }

  @Test
  void aReaderFollowsTheMigrationAndLearnsWhichPartsOfAPatchChanged() throws IOException {
    try (World reader = World.openReadOnly(directory);
        Snapshot before = reader.snapshot();
        World writer = World.open(directory)) {
      assertThat(writer.publish(edit -> edit.fillMaterials(200, 12, 1, 1, 3))).isEqualTo(6);
      Snapshot now = reader.snapshot();
      Changes.Patch painted = now.changedSince(before.cursor()).patches().getFirst();
      assertThat(parts(painted)).containsExactly(false, false, true);
      Changes.Patch holed = now.changedSince(new Cursor(IDENTITY, 4)).patches().getFirst();
      assertThat(parts(holed)).containsExactly(true, true, true);
      assertThat(now.heightRange()).isEqualTo(before.heightRange());
      assertContent(before);
    }
    // All that version 0.1.0 reads before it refuses, also with the world open.
    ByteBuffer control =
        ByteBuffer.wrap(Files.readAllBytes(directory.resolve("talus.control")))
            .order(ByteOrder.LITTLE_ENDIAN);
    long serial = control.getLong(4096);
    int record = 24_576 + (int) (serial & 1) * 32_768;
    assertThat(control.getLong(record + 8)).isEqualTo(serial).isGreaterThan(5);
    assertThat(control.getInt(record + 16)).isEqualTo(2);
  }

  private static List<Boolean> parts(Changes.Patch patch) {
    return List.of(patch.heightsChanged(), patch.holesChanged(), patch.materialsChanged());
  }

  @Test
  void theMigrationSurvivesAKillAndAPowerCutAtEveryStep(@TempDir Path scratch) throws IOException {
    PowerCutDisk unpacked = new PowerCutDisk(scratch.resolve("a"), Moment.EMPTY);
    Fixtures.unpack(1, unpacked.directory);
    Moment start = unpacked.during(() -> {}).getLast().fsynced();
    PowerCutDisk disk = new PowerCutDisk(scratch.resolve("b"), start);
    Random random = new Random(Effort.seed());
    try (World world = OnDisk.open(disk.directory, disk)) {
      List<Moment> moments = disk.during(() -> world.edit(_ -> {}));
      assertThat(moments).hasSizeGreaterThan(10);
      for (Moment killed : moments) {
        for (Moment left : List.of(killed, killed.cut(random), killed.cut(random))) {
          requireWholeAndEditable(left);
        }
      }
    }
  }

  private static void requireWholeAndEditable(Moment left) throws IOException {
    try (Scratch scratch = new Scratch();
        World reader = World.openReadOnly(left.writeTo(scratch.path()));
        World writer = OnDisk.open(scratch.path(), new UnforcedDisk())) {
      long revision = reader.verify();
      assertThat(revision).isBetween(5L, 6L);
      assertThat(writer.edit(_ -> {})).isEqualTo(revision + 1);
      try (Snapshot now = reader.snapshot()) {
        // This is a copy of the files, so it may have taken an identity of its own.
        assertThat(now.changedSince(new Cursor(IDENTITY, revision)).startsAfresh()).isFalse();
        assertThat(now.revision()).isEqualTo(revision + 1);
        assertContent(now);
      }
    }
  }

  /** So the recipe says what the archive holds. */
  @Test
  void aWorldWrittenNowHasTheSameContent(@TempDir Path fresh) {
    FormatOneWorld.write(fresh);
    try (World world = World.openReadOnly(fresh)) {
      assertContent(world.snapshot());
    }
  }

  private static void assertContent(Snapshot now) {
    assertTerrain(now);
    assertTown(now);
    assertThat(now.storedPages()).isEqualTo(3);
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), 2));
    assertThat(changes.townChanged() || changes.propertiesChanged()).isFalse();
    assertThat(changes.patches().stream().map(patch -> Map.entry(patch.area(), patch.revision())))
        .containsExactly(
            Map.entry(new Area(48, -8, 17, 17), 4L),
            Map.entry(new Area(48, 8, 17, 17), 4L),
            Map.entry(new Area(64, -8, 17, 17), 4L),
            Map.entry(new Area(64, 8, 17, 17), 4L),
            Map.entry(new Area(192, 8, 17, 17), 5L));
  }

  private static void assertTerrain(Snapshot now) {
    assertThat(now.grid()).isEqualTo(GRID);
    Model expected = new Model(GRID);
    for (int n = 0; n < GRID.columns() * FormatOneWorld.SLOPE_ROWS; n++) {
      expected.heights[n] = FormatOneWorld.slope(n % 300 - 64, n / 300 - 8);
    }
    expected.heights[at(-10, 3, 300)] = Float.NaN;
    expected.heights[at(64, 8, 300)] = 578.07f;
    for (int cell : List.of(at(5, 6, 299), at(200, 20, 299), at(201, 20, 299))) {
      expected.holes[cell] = true;
    }
    for (int n = 0; n < 16; n++) {
      expected.materials[at(60 + n % 8, n / 8, 299)] = 40_000;
    }
    expected.assertTerrainIs(now);
    assertThat(now.heightRange()).isEqualTo(new HeightRange(-62.5f, 578.07f));
    assertThat(now.height(388_096 - 128, 3_948_996 + 4)).isEqualTo(578.07f);
    assertThat(now.height(388_096 - 11, 3_948_996 + 3.25)).as("in a hole").isNaN();
  }

  private static int at(int i, int j, int columns) {
    return (j + 8) * columns + i + 64;
  }

  private static void assertTown(Snapshot now) {
    assertThat(now.placements())
        .isEqualTo(
            Map.of(1L, FormatOneWorld.HOUSE, 2L, FormatOneWorld.BRIDGE, 3L, FormatOneWorld.FENCE));
    assertThat(now.properties()).containsEntry("region", "Île 1");
    assertThat(now.defaultProbe()).isEqualTo(FormatOneWorld.PROBE);
    assertThat(now.ground(Probe.collisionDown(), 388_100, 3_949_050)).isEqualTo(24);
    assertThat(now.ground(Probe.collisionDown(), 388_000, 3_949_050)).isEqualTo(30.75f);
    assertThat(now.ground(Probe.collisionDown(), 387_900, 3_949_050)).isEqualTo(21);
  }
}
