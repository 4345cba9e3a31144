package dev.talus.internal.store.map;

import dev.talus.WorldException;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes page files, and deletes those that no revision needs. Needs the write lock, but can make
 * one file ahead without it. So a file gets a name that no other has, whoever made that.
 */
public final class NewFiles implements AutoCloseable {
  private final Folder folder;
  private final int pages;

  /** The numbers of the files that this writer has made, some of which may not be committed. */
  private final Set<Integer> made = ConcurrentHashMap.newKeySet();

  private @Nullable Ahead ahead;

  private record Ahead(MapShape previous, CompletableFuture<MapWriter> file) {}

  /** For a grid of so many pages. */
  public NewFiles(Folder folder, int pages) {
    this.folder = folder;
    this.pages = pages;
  }

  /** The first file of a generation, with a number above the given one. */
  MapWriter first(int afterNumber, int capacity) {
    return MapWriter.create(folder, claimNumber(afterNumber), capacity, null);
  }

  /** The file that follows a full one. */
  MapWriter after(MapShape full) {
    boolean fits = ahead != null && ahead.previous.equals(full);
    MapWriter ready = takeAhead();
    if (ready != null) {
      if (fits) {
        return ready;
      }
      discard(ready);
    }
    return create(full);
  }

  /** Starts on the next file if the last is filling up, so that no edit has to wait for it. */
  public void prepare(MapShape last, int slots) {
    if (Capacity.runsLow(last.endSlot() - slots)
        && (ahead == null || (ahead.file.isDone() && !ahead.previous.equals(last)))) {
      MapWriter stale = takeAhead();
      ahead =
          new Ahead(
              last,
              CompletableFuture.supplyAsync(
                  () -> {
                    discard(stale);
                    return create(last);
                  },
                  folder::inBackground));
    }
  }

  void awaitPrepared() {
    if (ahead != null) {
      var _ = ahead.file.handle((_, failure) -> failure == null).join();
    }
  }

  private MapWriter create(MapShape previous) {
    int capacity = Capacity.added(previous.endSlot(), pages);
    MapWriter file = MapWriter.create(folder, claimNumber(previous.number()), capacity, previous);
    try {
      var _ = file.index();
      return file;
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private int claimNumber(int after) {
    int number = after + 1;
    while (!folder.createIfMissing(FileNames.pages(number))) {
      number++;
    }
    made.add(number);
    return number;
  }

  private @Nullable MapWriter takeAhead() {
    Ahead taken = ahead;
    ahead = null;
    try {
      return taken == null ? null : taken.file.join();
    } catch (CompletionException _) {
      // The edit that needs the file tries again, and reports why that fails.
      return null;
    }
  }

  private void discard(@Nullable MapWriter unused) {
    if (unused != null) {
      unused.close();
      deleteQuietly(unused.file.shape().number());
    }
  }

  /**
   * Deletes the files that the durable revision and all later ones do without. Snapshots that still
   * map one go on reading it.
   *
   * @param alone whether no other writer can be making a file ahead, which has a later number
   */
  public void deleteAllBut(Generation committed, boolean alone) {
    discard(takeAhead());
    Set<Integer> kept = new HashSet<>();
    committed.files().forEach(file -> kept.add(file.shape().number()));
    try {
      for (int number : FileNames.pageFileNumbers(folder.list())) {
        if (kept.contains(number)) {
          continue;
        }
        if (number < committed.shape().number()) {
          // A later number could be taken again, so only these may wait beyond the write lock.
          folder.deleteWhenUnused(FileNames.pages(number));
        } else if (alone || made.contains(number)) {
          deleteQuietly(number);
        }
      }
      made.clear();
    } catch (WorldException _) {
      // As in deleteQuietly.
    }
  }

  /** A file that is left harms nothing until the next try, and must not fail a commit. */
  private void deleteQuietly(int number) {
    made.remove(number);
    var _ = folder.tryToDelete(FileNames.pages(number));
  }

  @Override
  public void close() {
    discard(takeAhead());
  }
}
