package dev.talus.proptest.store.town;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Collision;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.Store;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Towns as part of a world's revisions. */
class TownStoreTest {
  private static final Placement HOUSE = new Buildings().slab(8, 0, 5).placed().at(10, 10, 0);

  @TempDir Path directory;

  private long files(String prefix) {
    return Stream.of(directory.toFile().list()).filter(name -> name.startsWith(prefix)).count();
  }

  @Test
  void placementsAndTheDefaultProbeSurviveReopeningAndAMeshIsStoredOnce() {
    Placement other =
        HOUSE
            .at(0.1, -3, 7)
            .withTurn(-33.3)
            .withScale(0.25)
            .withCollision(Collision.WALL)
            .withName("Bäckerei, \"alt\"");
    Probe probe = Probe.collisionUpAv().withWidth(0.2).withHeadroom(1.7);
    try (World world = World.create(directory, Versions.GRID, edit -> edit.place(HOUSE))) {
      world.edit(edit -> edit.remove(edit.place(HOUSE)));
      world.edit(edit -> edit.place(other));
      world.edit(edit -> edit.setDefaultProbe(probe));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> world.edit(edit -> edit.move(2, HOUSE)))
          .withMessageContaining("no placement 2");
    }
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertThat(now.placements()).isEqualTo(Map.of(1L, HOUSE, 3L, other));
      assertThat(now.defaultProbe()).isEqualTo(probe);
    }
    assertThat(List.of(files("mesh-"), files("town-"))).containsExactly(1L, 1L);
  }

  @Test
  void anotherProcessSeesEachTownWithItsRevisionAndItsPinKeepsTheFiles() throws IOException {
    try (World world = World.create(directory, Versions.GRID);
        Jvm child = new Jvm(List.of(), OtherProcess.class, directory)) {
      assertThat(child.ask("open to read")).hasSize(36);
      for (int top = 11; top <= 14; top++) {
        Placement house = new Buildings().slab(8, 0, top).placed().at(10, 10, 0);
        world.edit(
            edit -> {
              Versions.advance(edit);
              edit.placements().keySet().forEach(edit::remove);
              edit.place(house);
            });
        if (top == 11) {
          assertThat(child.ask("hold")).isEqualTo("1");
        }
      }
      assertThat(List.of(files("mesh-"), files("town-"))).containsExactly(2L, 2L);
      assertThat(child.ask("probe held")).isEqualTo("11.0");
      assertThat(child.ask("hold")).isEqualTo("4");
      assertThat(child.ask("probe held")).isEqualTo("14.0");
      child.kill();
      world.edit(edit -> edit.remove(4));
      assertThat(List.of(files("mesh-"), files("town-"))).containsExactly(0L, 1L);
    }
  }

  @Test
  void whatADeadWriterLeftIsClearedAndNeverRead() throws IOException {
    World.create(directory, Versions.GRID, edit -> edit.place(HOUSE)).close();
    Files.writeString(directory.resolve("town-2.placements"), "half");
    Files.writeString(directory.resolve("mesh-" + "0".repeat(64) + ".triangles"), "half");
    Files.writeString(directory.resolve("talus.partial"), "half");
    try (World world = World.open(directory)) {
      world.edit(Versions::advance);
      assertThat(List.of(files("mesh-"), files("town-"), files("talus.partial")))
          .containsExactly(1L, 1L, 0L);
      assertThat(world.snapshot().ground(Probe.collisionDown(), 10, 10)).isEqualTo(5);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"town-*", "mesh-*"})
  void aDamagedTownIsNamedAndNeverReadAsBareTerrain(String glob) throws IOException {
    World.create(directory, Versions.GRID, edit -> edit.place(HOUSE)).close();
    Path file = ChronicleView.only(directory, glob);
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      assertThat(now.height(10, 10)).isZero();
      assertThatThrownBy(() -> now.ground(Probe.collisionDown(), 10, 10))
          .isInstanceOf(WorldException.class)
          .hasMessageContaining(file.toString());
    }
  }

  @Test
  void movingOnePlacementWritesAndIndexesOnlyThatOne() throws IOException {
    try (World world = World.create(directory, Versions.GRID);
        Store reader = Store.openReadOnly(directory)) {
      world.edit(
          edit -> {
            for (int n = 0; n < 400; n++) {
              edit.place(HOUSE.at(n % 20 * 64 + 30, Math.floorDiv(n, 20) * 64 + 30, 0));
            }
          });
      TableIndex all = index(reader).table(0);
      assertThat(all.table.rows()).isEqualTo(400);
      world.edit(edit -> edit.move(1, HOUSE.at(110, 110, 0)));
      assertThat(index(reader).table(0)).isSameAs(all);
      assertThat(index(reader).table(1).table.rows()).isEqualTo(1);
      assertThat(Files.size(directory.resolve("town-2.placements"))).isLessThan(300);
    }
  }

  private static TownIndex index(Store store) {
    try (Revision revision = store.pinNewest()) {
      return revision.townIndex();
    }
  }
}
