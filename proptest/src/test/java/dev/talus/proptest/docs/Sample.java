package dev.talus.proptest.docs;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.UUID;

/** The names that every sample and scaffold may use. {@link SamplesTest} has the rules. */
public abstract class Sample implements AutoCloseable {
  /** A new world of 256 x 256 samples, 1 m apart and level at 21 m. */
  protected final World world =
      World.create(Path.of("world-" + UUID.randomUUID()), Grid.openSim(256));

  /** A snapshot of that world, from before any edit. */
  protected final Snapshot now = world.snapshot();

  @Override
  public void close() {
    now.close();
    world.close();
  }
}
