package dev.talus.internal.store.map;

import dev.talus.WorldException;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.RangeLocks;
import dev.talus.internal.store.map.loader.ChronicleLoader;
import dev.talus.internal.store.map.loader.SlotIndex;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way to Chronicle Map, which lays out the file, allots slots and indexes keys.
 *
 * <p>Only a writer that holds the write lock calls it, and only to add entries. Chronicle's own
 * locks outlive a killed process, and its checksums and recovery delete pages, so none of them is
 * relied on. With one segment and no removals, the n-th key inserted gets slot n.
 */
public final class ChronicleIndex implements AutoCloseable {
  private static SlotIndex.@Nullable Opener opener;

  private final SlotIndex map;
  private final Folder folder;
  private final String name;
  private @Nullable Closeable lock;

  private ChronicleIndex(Folder folder, String name, int capacity) {
    this.folder = folder;
    this.name = name;
    File file = new KeyedFile(folder.resolve(name), folder.keys().of(name));
    SlotIndex.Opener chronicle = opener();
    this.map = callAside(() -> chronicle.open(file, capacity), folder::failure);
  }

  /**
   * Chronicle resolves a file's path, and shares one handle among all maps with the same path. Both
   * would lead into another world once the folder has been swapped.
   */
  private static final class KeyedFile extends File {
    private static final long serialVersionUID = 1;

    private final transient Object key;

    KeyedFile(Path path, Object key) {
      super(path.toString());
      this.key = key;
    }

    @Override
    public File getCanonicalFile() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof KeyedFile file && key.equals(file.key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }
  }

  /**
   * Loads Chronicle, once for each JVM. A writer calls this before it changes any file.
   *
   * @throws WorldException with the reason {@code JVM_SETUP} if this JVM cannot write
   */
  public static void load() {
    opener();
  }

  private static synchronized SlotIndex.Opener opener() {
    if (opener == null) {
      opener = callAside(ChronicleLoader::load, Failures::io);
    }
    return opener;
  }

  /** Turns an empty file into a map that holds the key of its first slot. */
  static MapShape create(Folder folder, int number, int capacity, int firstSlot) {
    String name = FileNames.pages(number);
    int indexOffset;
    long firstValueOffset;
    try (ChronicleIndex index = new ChronicleIndex(folder, name, capacity)) {
      indexOffset = Math.toIntExact(index.map.indexOffset());
      firstValueOffset = index.insert(Row.keyWithoutPage(firstSlot));
    }
    int checksum = Checksums.crc32c(folder.input(name).read(indexOffset), 0, indexOffset);
    return new MapShape(number, capacity, indexOffset, firstValueOffset, checksum, firstSlot);
  }

  /** The caller has checked the header, since Chronicle waits a minute on a bad one. */
  static ChronicleIndex open(Folder folder, MapShape shape) {
    String name = shape.name();
    ChronicleIndex index = new ChronicleIndex(folder, name, shape.capacity());
    try {
      // Chronicle's own lock, which keeps its recovery off a live map, goes with any other handle.
      index.lock = RangeLocks.tryLockShared(folder, name);
      return index;
    } catch (IOException e) {
      index.close();
      throw folder.failure(e);
    }
  }

  boolean contains(long key) {
    return call(() -> map.contains(key), folder::failure);
  }

  /** Adds a key, leaving its value's bytes as they are. Returns the value's offset in the file. */
  long insert(long key) {
    return call(() -> map.insert(key), folder::failure)
        .orElseThrow(() -> Failures.damaged(folder.path(name), "two slots have the key " + key));
  }

  @Override
  public void close() {
    callAside(
        () -> {
          try (Closeable _ = lock) {
            map.close();
          }
          return map;
        },
        folder::failure);
  }

  private interface Call<T> {
    T run() throws IOException;
  }

  /** On a thread that nobody interrupts, which would close Chronicle's channel to the file. */
  private static <T> T callAside(Call<T> call, Function<IOException, WorldException> naming) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable task =
        () -> {
          try {
            result.complete(call(call, naming));
          } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        };
    Thread.ofPlatform().name("talus-chronicle").start(task);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw (Error) Objects.requireNonNull(e.getCause());
    }
  }

  /** Chronicle fails on an interrupted thread, and meets a full disk as a fault in its mapping. */
  private static <T> T call(Call<T> call, Function<IOException, WorldException> naming) {
    boolean interrupted = Thread.interrupted();
    try {
      return call.run();
    } catch (WorldException e) {
      throw e;
    } catch (IOException e) {
      throw naming.apply(e);
    } catch (InternalError e) {
      throw naming.apply(
          new IOException("a write to the page map failed; the disk may be full", e));
    } catch (RuntimeException e) {
      String cause = e.toString().lines().findFirst().orElse("");
      throw naming.apply(new IOException("the page map failed: " + cause, e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
