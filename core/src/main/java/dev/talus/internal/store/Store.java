package dev.talus.internal.store;

import dev.talus.internal.store.StoreException.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** An open world: its files, its readers and, unless it is read-only, its writer. */
public final class Store implements AutoCloseable {
  private static final long SHORTEST_POLL_NS = 100_000;
  private static final long LONGEST_POLL_NS = 5_000_000;

  private final WorldFiles files;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private @Nullable Writer writer;

  /** Held for the length of an edit, so that closing cannot pull the files from under one. */
  private final ReentrantLock editing = new ReentrantLock();

  private volatile boolean closed;

  private Store(WorldFiles files) throws IOException {
    this.files = files;
    control = new ControlFile(files.control());
    try {
      locks = WorldLocks.open(files);
    } catch (IOException e) {
      control.close();
      throw e;
    }
    revisions = new Revisions(files, control, locks);
  }

  public static Store openReadOnly(Path directory) throws IOException {
    return open(existing(directory), null);
  }

  public static Store openForWriting(Path directory, Disk disk) throws IOException {
    return open(existing(directory), disk);
  }

  /** Without a disk to write to, the store is read-only. */
  static Store open(WorldFiles files, @Nullable Disk disk) throws IOException {
    Store store = new Store(files);
    try {
      store.pinNewest().close();
      if (disk != null) {
        store.writer = new Writer(disk, files, store.control, store.locks, store.revisions);
        ChronicleIndex.load();
      }
      return store;
    } catch (IOException | RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static WorldFiles existing(Path directory) throws IOException {
    WorldFiles files = new WorldFiles(directory);
    String problem;
    if (!Files.isDirectory(directory)) {
      problem = Files.exists(directory) ? "it is not a directory" : "it does not exist";
    } else if (!Files.isExecutable(directory)) {
      throw new AccessDeniedException(directory.toString());
    } else if (Files.exists(files.unfinished())) {
      problem = "its creation has not finished; if that was cut off, create it again";
    } else if (!Files.isRegularFile(files.control())) {
      problem = "it has no " + files.control().getFileName();
    } else {
      return files;
    }
    throw new StoreException(Kind.NOT_A_WORLD, directory + " is not a Talus world: " + problem);
  }

  public Header header() {
    return control.header();
  }

  public Revision pinNewest() throws IOException {
    return revisions.pinNewest();
  }

  /**
   * Waits until the newest revision is another than the given one. It polls a word in the mapping,
   * which needs nothing from the writer, and more slowly the longer nothing happens.
   */
  public boolean awaitOtherThan(long revision, Duration patience) throws InterruptedException {
    long start = System.nanoTime();
    long limitNs = TimeUnit.NANOSECONDS.convert(patience);
    while (revisions.newest() == revision) {
      long waitedNs = System.nanoTime() - start;
      if (waitedNs >= limitNs) {
        return false;
      }
      long pauseNs = Math.clamp(waitedNs / 32, SHORTEST_POLL_NS, LONGEST_POLL_NS);
      TimeUnit.NANOSECONDS.sleep(Math.min(pauseNs, limitNs - waitedNs));
    }
    return true;
  }

  /** Waits for the turn to edit. The same thread must close the transaction. */
  public Transaction begin(Duration patience) throws IOException {
    ensureOpen();
    if (writer == null) {
      throw new IllegalStateException(files.directory() + " was opened read-only");
    }
    WorldLocks.Turn turn = takeTurn(patience);
    Closeable end =
        () -> {
          try {
            turn.close();
          } finally {
            editing.unlock();
          }
        };
    Transaction transaction = null;
    editing.lock();
    try {
      ensureOpen();
      transaction = new Transaction(header().grid(), writer, writer.startTurn(), end);
      return transaction;
    } finally {
      if (transaction == null) {
        end.close();
      }
    }
  }

  public long compact(Duration patience) throws IOException {
    try (Transaction transaction = begin(patience)) {
      return transaction.compact();
    }
  }

  /** Returns the revision that was found to be whole. */
  public long verify() throws IOException {
    ensureOpen();
    control.requireInPlace();
    return Verification.of(files.directory());
  }

  private WorldLocks.Turn takeTurn(Duration patience) throws IOException {
    try {
      return locks.takeTurn(patience);
    } catch (IOException e) {
      // Closing the world ends a wait by closing the lock file.
      ensureOpen();
      throw e;
    }
  }

  private void ensureOpen() {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
  }

  /** Waits for a running edit, then closes every snapshot. */
  @Override
  public void close() throws IOException {
    if (editing.isHeldByCurrentThread()) {
      throw new IllegalStateException("a world cannot be closed inside its own edit");
    }
    editing.lock();
    try {
      if (!closed) {
        closed = true;
        try (Closeable _ = locks::release;
            control;
            Writer _ = writer) {
          revisions.close();
        }
      }
    } finally {
      editing.unlock();
    }
  }
}
