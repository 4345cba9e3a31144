package dev.talus.proptest.store.town;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A town that version 0.1.0 wrote, large enough that a small edit does not merge it. Revision 1
 * placed 60 tiles, each a mesh of its own at (2 id, 10) and as high as its id, and then a sheet of
 * 288 triangles at 7 m. Revision 2 removed tile 60.
 */
class FormatOneTownTest {
  @TempDir Path directory;

  @BeforeEach
  void unpack() throws IOException, URISyntaxException {
    Path archive = Path.of(getClass().getResource("/worlds/format-1-town.zip").toURI());
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> files = Files.list(zip.getPath("/"))) {
      for (Path file : files.toList()) {
        Files.copy(file, directory.resolve(file.getFileName().toString()));
      }
    }
  }

  @Test
  void itStaysWholeWhenMeshesLeaveIt() {
    assertTilesFrom(1);
    try (World world = World.open(directory)) {
      for (int id = 1; id <= 3; id++) {
        long gone = id;
        world.edit(edit -> edit.remove(gone));
        assertTilesFrom(id + 1);
        assertTilesFrom(id + 1, world);
      }
      world.verify();
    }
    assertThat(directory.toFile().list()).filteredOn(name -> name.endsWith(".index")).hasSize(1);
  }

  private void assertTilesFrom(int first) {
    try (World world = World.openReadOnly(directory)) {
      assertTilesFrom(first, world);
    }
  }

  private static void assertTilesFrom(int first, World world) {
    try (Snapshot now = world.snapshot()) {
      for (int id = 1; id <= 60; id++) {
        assertThat(now.ground(Probe.collisionDown(), 2 * id, 10))
            .isEqualTo(id >= first && id < 60 ? id : 0);
      }
      assertThat(now.cast(55, 55, 10, 0, 0, -1, 99)).isEqualTo(3);
    }
  }

  @Test
  void cursorsFromBeforeAndAfterItsLastChangeAreToldOfEveryRemoval() {
    try (World world = World.open(directory)) {
      world.edit(edit -> edit.remove(5));
      world.edit(edit -> edit.move(6, edit.placement(6).orElseThrow().at(0, 0, 0)));
      try (Snapshot now = world.snapshot()) {
        Changes early = now.changedSince(new Cursor(world.identity(), 1));
        assertThat(early.removed()).containsExactly(5, 60);
        assertThat(early.placed()).hasSize(59).contains(6);
        assertThat(early.moved()).isEmpty();
        Changes late = now.changedSince(new Cursor(world.identity(), 2));
        assertThat(late.removed()).containsExactly(5);
        assertThat(late.placed()).isEmpty();
        assertThat(late.moved()).containsExactly(6);
      }
    }
  }
}
