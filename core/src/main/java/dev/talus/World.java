package dev.talus;

import dev.talus.internal.index.TableIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.store.Creation;
import dev.talus.internal.store.Store;
import dev.talus.internal.store.file.Disk;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.UUID;

/**
 * A terrain in a directory on a local file system, which any number of threads and processes may
 * read and edit at once.
 *
 * {@snippet :
 * try (World world = World.create(path, Grid.openSim(256))) {
 *   world.edit(edit -> edit.fillHeights(100, 100, 16, 16, 30f));
 *   try (Snapshot now = world.snapshot()) {
 *     now.heights(xs, ys, out);
 *   }
 * }
 * }
 *
 * <p>A process works without JVM flags, but is faster and draws no warnings with those in {@code
 * talus.args}. Failures of the files are {@link WorldException}s. Using a closed world throws
 * {@link IllegalStateException}. A world or snapshot that is dropped without being closed is closed
 * after it has been garbage collected, with a warning to the logger {@code dev.talus}.
 */
public final class World implements AutoCloseable {
  private static final Duration DEFAULT_PATIENCE = Duration.ofMinutes(1);

  private final Store store;
  private final Grid grid;

  private World(Store store) {
    this.store = store;
    this.grid = new Grid(store.header().grid());
    store.closeWhenUnreachable(this);
  }

  /**
   * Creates a world at revision 0, with every sample at the grid's default height, and opens it for
   * writing. The directory must be empty or not exist; missing parents are made.
   */
  public static World create(Path directory, Grid grid) {
    return build(directory, grid, Disk.LOCAL, _ -> {});
  }

  /**
   * Creates a world as {@link #create(Path, Grid)} does, and fills it as revision 1. Nobody can
   * open the world before that is done, and if the editor throws, no world is left.
   */
  public static <X extends Exception> World create(Path directory, Grid grid, Editor<X> editor)
      throws X {
    return World.<X>build(directory, grid, Disk.LOCAL, world -> world.edit(editor));
  }

  interface FirstStep<X extends Exception> {
    void apply(World world) throws X;
  }

  static <X extends Exception> World build(Path directory, Grid grid, Disk disk, FirstStep<X> step)
      throws X {
    try (Creation creation = Creation.begin(directory, grid.paged, disk)) {
      World world = new World(creation.store());
      step.apply(world);
      creation.finish();
      return world;
    }
  }

  /** Opens a world for reading and editing. The first call in a JVM takes about a second. */
  public static World open(Path directory) {
    return open(directory, Disk.LOCAL);
  }

  static World open(Path directory, Disk disk) {
    return new World(Store.openForWriting(directory, disk));
  }

  /** Opens a world for reading, which needs only read permission. It sees others' later edits. */
  public static World openReadOnly(Path directory) {
    return new World(Store.openReadOnly(directory));
  }

  /**
   * Has the JVM compile the vector kernels now, and returns when they are in use or cannot be had.
   * Otherwise the first batch starts that in the background, and scalar code answers meanwhile.
   * Answers are the same either way. This holds for all worlds of the JVM.
   */
  public static void warmUp() {
    Dispatch.warmUp();
  }

  /**
   * The kernels that answer batches: {@code vector-} and their width in bits, such as {@code
   * vector-512}, or {@code scalar} if this JVM cannot run or did not compile those. Only the
   * {@linkplain #warmUp warm-up} can tell, so this waits for it, which may take a few seconds.
   */
  public static String kernel() {
    return Dispatch.warmUp().name();
  }

  /** The grid that the world was created with. */
  public Grid grid() {
    return grid;
  }

  /**
   * The random identity that the world was given when it was created. A copy of its folder gets one
   * of its own when it is first edited, and goes on accepting the cursors from before the copy.
   */
  public UUID identity() {
    return store.identity();
  }

  /**
   * The newest revision, which stays as it is until closed. This never waits for a writer.
   *
   * @throws WorldException with {@link WorldException.Reason#NOT_A_WORLD} if the world has been
   *     moved, replaced or deleted since it was opened, as do waits and edits
   */
  public Snapshot snapshot() {
    return new Snapshot(grid, store.pinNewest(this), null);
  }

  /**
   * The newest revision, and some movers as they are now. Every query sees them as it sees
   * placements. The snapshot keeps their poses, so a server can hold a few old ones for lag
   * compensation. Taking it costs time for each mover, unless none has changed since the last.
   */
  public Snapshot snapshot(Movers movers) {
    TableIndex frozen = movers.freeze();
    return new Snapshot(grid, store.pinNewest(this), frozen);
  }

  /**
   * The oldest revision that a snapshot or an edit holds in any process, or empty if none does. The
   * pages that it reads keep their disk space, so an old one shows why a world grows. This needs
   * only read permission. On other systems than Linux, it tells only of this process.
   */
  public OptionalLong oldestPinnedRevision() {
    try {
      return store.oldestPin();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Waits until any thread or process has committed a revision after a cursor's, and notices that
   * within about 5 ms. This returns true at once for a cursor of another world or of a revision
   * that does not exist yet, because {@link Snapshot#changedSince} then has something to tell.
   *
   * @return false if the time ran out first
   * @throws IllegalStateException if the world is closed, also during the wait
   */
  public boolean awaitRevisionAfter(Cursor seen, Duration patience) throws InterruptedException {
    try {
      return store.awaitOtherThan(seen, patience);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** As {@link #edit(Duration, Editor)}, waiting up to a minute for the write lock. */
  public <X extends Exception> long edit(Editor<X> editor) throws X {
    return edit(DEFAULT_PATIENCE, editor);
  }

  /**
   * Makes one revision, all or nothing. Edits of all threads and processes run one at a time, under
   * the write lock. Once this returns, the revision survives a killed process and a power cut. If
   * the editor throws, nothing changes. If the disk fails in the commit's last step, the whole
   * revision may exist although this throws.
   *
   * @param patience how long to wait for the write lock before failing with {@link
   *     WorldException.Reason#BUSY}
   * @return the new revision, one more than the one before, even if nothing changed. Numbers are
   *     skipped only after a power cut that may have lost published revisions
   * @throws IllegalStateException if the world is read-only, or this thread is already editing it
   */
  public <X extends Exception> long edit(Duration patience, Editor<X> editor) throws X {
    try {
      return Edit.run(grid, store.begin(patience, true), editor);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** As {@link #publish(Duration, Editor)}, waiting up to a minute for the write lock. */
  public <X extends Exception> long publish(Editor<X> editor) throws X {
    return publish(DEFAULT_PATIENCE, editor);
  }

  /**
   * Makes one revision as {@link #edit(Duration, Editor)} does, but does not wait for the disk.
   * Once this returns, every process sees the revision, and it survives a killed process. It is on
   * disk within a second. A power cut before that leaves the world at one whole revision, no older
   * than the last {@code edit}, {@link #flush} or {@link #close}.
   *
   * <p>The first call after opening does wait for the disk, and so does one that finds the disk
   * most of a second behind. If the disk has failed to take earlier revisions, this throws.
   *
   * @return the new revision
   * @throws IllegalStateException if the world is read-only, or this thread is already editing it
   */
  public <X extends Exception> long publish(Duration patience, Editor<X> editor) throws X {
    try {
      return Edit.run(grid, store.begin(patience, false), editor);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Returns once every revision that any process has published so far is on disk. It does not wait
   * for a running edit, and costs next to nothing if there is nothing to write. A read-only world
   * can call it too, to know that no power cut can take back a snapshot that it holds.
   *
   * @throws WorldException with {@link WorldException.Reason#IO} if the disk fails, or with {@link
   *     WorldException.Reason#BUSY} after waiting a minute for a writer that has been stopped
   */
  public void flush() {
    try {
      store.flush();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Compares all that the newest revision reads with its checksums: header, commit record, table,
   * pages, town and meshes, also those that were read before. This needs only read permission, and
   * others may edit meanwhile.
   *
   * @return the revision that was checked
   * @throws WorldException naming the first fault and how many there are; the next ones, up to 100
   *     in all, are its suppressed exceptions
   */
  public long verify() {
    try {
      return store.verify();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** As {@link #compact(Duration)}, waiting up to a minute for the write lock. */
  public long compact() {
    return compact(DEFAULT_PATIENCE);
  }

  /**
   * Frees the disk space of old and spare copies of pages, by writing the current ones to a new
   * file. It is an edit that changes nothing: all or nothing, under the write lock, and unnoticed
   * by open snapshots and cursors. The old file's space is free once every process that has the
   * world open has moved on to the new one.
   *
   * @param patience as for {@link #edit(Duration, Editor)}
   * @return the new revision
   * @throws IllegalStateException if the world is read-only, or this thread is editing it
   */
  public long compact(Duration patience) {
    try {
      return store.compact(patience);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Waits for a running edit, then closes the world and its snapshots. If this world has edited, it
   * {@linkplain #flush flushes} first, and is closed even if that throws. Closing again does
   * nothing.
   */
  @Override
  public void close() {
    try {
      store.close();
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
