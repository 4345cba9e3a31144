package dev.talus.internal.store.file;

import dev.talus.WorldException;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Files that Windows would not delete, because some process had them open or mapped. Nothing tells
 * when the last one lets go, so a thread tries again until they are gone.
 */
final class PendingDeletions {
  private static final long PAUSE_MS = 200;

  private final Folder folder;
  private final Set<String> names = new HashSet<>();

  /** Keeps the folder in place while there are names, so that they never mean another world's. */
  private @Nullable Closeable hold;

  PendingDeletions(Folder folder) {
    this.folder = folder;
  }

  synchronized void add(String name) {
    if (hold == null) {
      try {
        hold = folder.hold(FileNames.GUARD);
      } catch (WorldException _) {
        // The file is left to the next writer.
        return;
      }
      Thread.ofPlatform().daemon().name("talus-delete").start(this::retry);
    }
    names.add(name);
  }

  private synchronized void retry() {
    while (!names.isEmpty()) {
      try {
        wait(PAUSE_MS);
      } catch (InterruptedException _) {
        // Only finishing ends this thread early.
      }
      names.removeIf(folder::tryToDelete);
    }
    release();
  }

  /** Tries once more. The first edit after the world is next opened deletes what is left. */
  synchronized void finish() {
    names.forEach(folder::tryToDelete);
    names.clear();
    release();
    notifyAll();
  }

  private void release() {
    try (Closeable _ = hold) {
      hold = null;
    } catch (IOException _) {
      // Nothing was written through it.
    }
  }
}
