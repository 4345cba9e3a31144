package dev.talus.viewer;

import dev.talus.World;
import dev.talus.viewer.internal.edit.WorldEditor;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.query.Walkers;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The world that is in a folder now, although the folder may be replaced. */
final class LiveWorld implements AutoCloseable {
  /**
   * One opening of the folder. A page names it in each request, so that what was meant for one
   * world never reaches its successor.
   */
  record Opening(String id, World world, Walkers walkers, @Nullable WorldEditor editor) {}

  private final Path directory;
  private final boolean editable;
  private @Nullable Opening opening;
  private boolean closed;

  LiveWorld(Path directory, boolean editable) {
    this.directory = directory;
    this.editable = editable;
    opening = open();
  }

  String name() {
    return String.valueOf(directory.toAbsolutePath().normalize().getFileName());
  }

  /** Throws {@link WorldException} while the folder holds no world. */
  synchronized Opening current() {
    if (closed) {
      throw new Refusal(Refusal.UNAVAILABLE, "The viewer is stopping.");
    }
    if (opening == null) {
      opening = open();
    }
    return opening;
  }

  /** Closes an opening whose folder has gone, so that the next request looks again. */
  synchronized void discard(Opening gone) {
    if (gone.equals(opening)) {
      opening = null;
      gone.world().close();
    }
  }

  private Opening open() {
    World world = editable ? World.open(directory) : World.openReadOnly(directory);
    return new Opening(
        UUID.randomUUID().toString(),
        world,
        new Walkers(),
        editable ? new WorldEditor(world) : null);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (opening != null) {
      discard(opening);
    }
  }
}
