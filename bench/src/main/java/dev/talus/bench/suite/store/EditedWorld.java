package dev.talus.bench.suite.store;

import dev.talus.Grid;
import dev.talus.World;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.commons.io.file.PathUtils;

/** A world of {@link Noise} that is edited one patch at a time. */
final class EditedWorld {
  /** The samples that a patch shares with no other. */
  static final int INNER = 15;

  private static final int PATCH_CELLS = 16;
  private static final int WARM_UP_EDITS = 20_000;
  private static final Map<Integer, EditedWorld> MADE = new HashMap<>();

  final Path directory;
  final World world;
  private final SplittableRandom random = new SplittableRandom();

  EditedWorld(Path directory) {
    this.directory = directory;
    this.world = World.open(directory);
  }

  /** Made once, since every benchmark is set up again in every round. */
  static synchronized EditedWorld of(int size) {
    if (MADE.isEmpty()) {
      warmUp();
    }
    return MADE.computeIfAbsent(
        size,
        _ ->
            new EditedWorld(
                TemporaryWorlds.create(
                    Grid.of(size, size),
                    edit -> edit.setHeights(0, 0, size, size, Noise.terrain(size)))));
  }

  /** Has the JVM compile editing, on a RAM disk if there is one, where that takes less long. */
  static void warmUp() {
    Path ram = Path.of("/dev/shm");
    try {
      Path directory =
          Files.createTempDirectory(
              Files.isWritable(ram) ? ram : PathUtils.getTempDirectory(), "talus-bench");
      World.create(directory, Grid.of(256, 256)).close();
      EditedWorld edited = new EditedWorld(directory);
      for (int n = 0; n < WARM_UP_EDITS; n++) {
        edited.editPatch();
        edited.world.snapshot().close();
      }
      edited.world.close();
      PathUtils.deleteDirectory(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Edits a random patch of one of the four corner pages, which are all that 256² has. */
  long editPatch() {
    return editPatch(patchNearAnEnd(), patchNearAnEnd());
  }

  private int patchNearAnEnd() {
    int lastPage = (world.grid().columns() - 2) / Grid.PAGE_CELLS;
    return random.nextInt(2) * lastPage * Grid.PAGE_CELLS
        + random.nextInt(Grid.PAGE_CELLS / PATCH_CELLS) * PATCH_CELLS;
  }

  /** Edits the patch that starts at a sample. */
  long editPatch(int i, int j) {
    float height = random.nextFloat(100);
    return world.edit(edit -> edit.fillHeights(i + 1, j + 1, INNER, INNER, height));
  }

  /** Leaves one copy of each page, which this process does not map. */
  Path compactAndClose() {
    world.compact();
    world.close();
    return directory;
  }
}
