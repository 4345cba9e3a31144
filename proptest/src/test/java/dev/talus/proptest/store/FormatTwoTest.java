package dev.talus.proptest.store;

import static dev.talus.proptest.store.FormatTwoWorld.CRATES;
import static dev.talus.proptest.store.FormatTwoWorld.GRID;
import static dev.talus.proptest.store.FormatTwoWorld.RESUMED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.HeightRange;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every version of Talus from 0.2.0 on must read and edit this world. */
class FormatTwoTest {
  private static final UUID IDENTITY = UUID.fromString("51ea1eb8-7fa5-493b-a0ad-ca3ebba4b922");

  @TempDir Path directory;

  @Test
  void itReadsAsItWasWritten() throws IOException {
    Fixtures.unpack(2, directory);
    assertThat(List.of(count(".map"), count(".placements"), count(".index")))
        .containsExactly(2, 3, 1);
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertThat(now.cursor()).isEqualTo(new Cursor(IDENTITY, RESUMED + 2));
      assertThat(world.verify()).isEqualTo(now.revision());
      assertContent(now);
    }
  }

  @Test
  void itCanBeEditedAndCompacted() throws IOException {
    Fixtures.unpack(2, directory);
    try (World world = World.open(directory);
        Snapshot first = world.snapshot()) {
      world.publish(edit -> edit.fillHeights(0, 0, 200, 40, 1));
      world.edit(edit -> edit.restore(first, GRID.area()));
      assertThat(world.compact()).isEqualTo(world.verify());
      try (Snapshot now = world.snapshot()) {
        assertTerrainAndTown(now);
      }
    }
  }

  /** So the recipe says what the archive holds. */
  @Test
  void aWorldWrittenNowHasTheSameContent(@TempDir Path scratch) throws IOException {
    FormatTwoWorld.write(scratch, directory);
    try (World world = World.openReadOnly(directory)) {
      assertContent(world.snapshot());
    }
  }

  private int count(String suffix) {
    return directory.toFile().list((_, name) -> name.endsWith(suffix)).length;
  }

  private static void assertContent(Snapshot now) {
    assertTerrainAndTown(now);
    UUID world = now.cursor().world();
    assertThat(now.changedSince(new Cursor(world, 7)).startsAfresh()).isTrue();
    assertThat(parts(now.changedSince(new Cursor(world, 5)))).containsExactly("false true true");
    Changes changes = now.changedSince(new Cursor(world, 6));
    assertThat(parts(changes)).containsExactly("false false true");
    assertThat(changes.placed()).containsExactly(CRATES + 2);
    assertThat(changes.moved()).containsExactly(3);
    assertThat(changes.removed()).containsExactly(2);
  }

  private static List<String> parts(Changes changes) {
    return changes.patches().stream()
        .map(p -> p.heightsChanged() + " " + p.holesChanged() + " " + p.materialsChanged())
        .toList();
  }

  private static void assertTerrainAndTown(Snapshot now) {
    Model expected = new Model(GRID);
    Arrays.fill(expected.heights, 200 + 120, 200 + 136, 4);
    Arrays.fill(expected.heights, 400 + 120, 400 + 136, 4);
    expected.holes[3 * 199 + 121] = true;
    expected.materials[3 * 199 + 122] = 9;
    expected.assertTerrainIs(now);
    assertThat(now.heightRange()).isEqualTo(new HeightRange(4, 5));
    Map<Long, Placement> town = new TreeMap<>();
    town.put(1L, FormatTwoWorld.DUNES);
    town.put(3L, FormatTwoWorld.crate(-3));
    for (int n = 2; n < CRATES; n++) {
      town.put(n + 2L, FormatTwoWorld.crate(n));
    }
    town.put(CRATES + 2L, FormatTwoWorld.TILTED);
    assertThat(now.placements()).isEqualTo(town);
    assertThat(now.properties()).containsEntry("region", "Île 2");
    assertThat(now.ground(Probe.collisionDown(), 21, 11)).isEqualTo(8.5f);
    assertThat(now.cast(21, 11, 20, 0, 0, -1, 50)).isEqualTo(11.5f);
    assertThat(now.ground(Probe.collisionDown().withLayers(2), 100, 20)).isBetween(31f, 34f);
    assertThat(now.ground(Probe.collisionDown().withLayers(1), 100, 20)).isEqualTo(5);
  }
}
