package dev.talus.bench;

import dev.talus.Grid;
import dev.talus.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A world of {@link Noise} that is edited one patch at a time. */
final class Quarry {
  /** The samples that a patch shares with no other. */
  static final int INNER = 15;

  private static final int PATCH_CELLS = 16;
  private static final Map<Integer, Quarry> MADE = new HashMap<>();

  final Path directory;
  final World world;
  private final SplittableRandom random = new SplittableRandom();

  Quarry(Path directory) {
    this.directory = directory;
    this.world = World.open(directory);
  }

  /** Made once, since every benchmark is set up again in every round. */
  static synchronized Quarry of(int size) {
    return MADE.computeIfAbsent(
        size,
        _ ->
            new Quarry(
                TemporaryWorlds.create(
                    Grid.of(size, size),
                    edit -> edit.setHeights(0, 0, size, size, Noise.terrain(size)))));
  }

  /** Edits a random patch of one of the four corner pages, which are all that 256² has. */
  long dig() {
    return dig(patchNearAnEnd(), patchNearAnEnd());
  }

  private int patchNearAnEnd() {
    int lastPage = (world.grid().columns() - 2) / Grid.PAGE_CELLS;
    return random.nextInt(2) * lastPage * Grid.PAGE_CELLS
        + random.nextInt(Grid.PAGE_CELLS / PATCH_CELLS) * PATCH_CELLS;
  }

  /** Edits the patch that starts at a sample. */
  long dig(int i, int j) {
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
