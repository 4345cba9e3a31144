package dev.talus.proptest.query;

import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes small worlds for cases with known answers, and closes them after each test. */
public abstract class Stage {
  @TempDir Path directory;
  private final List<World> worlds = new ArrayList<>();

  protected interface Relief {
    double at(int i, int j);
  }

  protected final World world(Grid grid, Editor<RuntimeException> editor) {
    worlds.add(World.create(directory.resolve("w" + worlds.size()), grid, editor));
    return worlds.getLast();
  }

  protected final World terrain(Grid grid, Relief relief) {
    float[] heights = new float[grid.columns() * grid.rows()];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = (float) relief.at(n % grid.columns(), n / grid.columns());
    }
    return world(grid, edit -> edit.setHeights(0, 0, grid.columns(), grid.rows(), heights));
  }

  protected static Snapshot after(World world, Editor<RuntimeException> editor) {
    world.edit(editor);
    return world.snapshot();
  }

  @AfterEach
  protected final void closeWorlds() {
    worlds.forEach(World::close);
  }
}
