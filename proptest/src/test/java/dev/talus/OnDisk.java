package dev.talus;

import dev.talus.internal.store.file.Disk;
import java.nio.file.Path;

/** The public ways to write a world, on a disk that a test supplies. */
public final class OnDisk {
  private OnDisk() {}

  public static World create(Path path, Grid grid, Disk disk, Editor<RuntimeException> editor) {
    return World.<RuntimeException>build(path, grid, disk, world -> world.edit(editor));
  }

  public static World open(Path path, Disk disk) {
    return World.open(path, disk);
  }

  public static Cursor backup(Snapshot snapshot, Path path, Disk disk) {
    return snapshot.backup(path, disk);
  }
}
