package dev.talus.internal.store.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store's only way to a world's files. Names are looked up in the directory that was opened,
 * wherever it has since been moved, so nothing lands in a world that has taken its place. Every
 * failure is a {@link WorldException}, and no call minds an interrupt.
 */
public final class Folder implements AutoCloseable {
  /** How long a reader or a virus scanner may keep Windows from renaming a file. */
  private static final Duration RENAME_PATIENCE = Duration.ofSeconds(5);

  private static final Duration RENAME_PAUSE = Duration.ofMillis(2);

  private final Path path;
  private final DirectoryHandle handle;
  private final @Nullable Disk disk;
  private final FileKeys keys = new FileKeys(this);
  private final PendingDeletions pending = new PendingDeletions(this);
  private final AtomicInteger users = new AtomicInteger(1);

  /** Without a disk to write to, the folder is read-only. */
  public Folder(Path path, @Nullable Disk disk) {
    this.path = path;
    this.disk = disk;
    try {
      handle =
          isOnWindows()
              ? DirectoryHandle.byRealPath(path)
              : new DirectoryHandle(path, disk == null ? Libc.isEnabled() : Libc.IS_SUPPORTED);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  /** As {@link Disk#isWindows}. */
  public boolean isOnWindows() {
    return anyDisk().isWindows();
  }

  /** Where the folder was when it was opened. */
  public Path path() {
    return path;
  }

  /** What messages call a file. */
  public Path path(String name) {
    return path.resolve(name);
  }

  public boolean isInPlace() {
    return handle.isInPlace();
  }

  /** Returns null for a file that does not exist. */
  public @Nullable BasicFileAttributes attributes(String name) {
    try {
      return handle.attributes(name);
    } catch (NoSuchFileException _) {
      return null;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public FileKeys keys() {
    return keys;
  }

  /** On Windows, keeps a file from being deleted or replaced, and the folder from being moved. */
  public Closeable hold(String name) {
    return isOnWindows() ? call(() -> heldChannel(name)) : () -> {};
  }

  /** For reading. Unlike {@link FileChannel#open}, it keeps Windows from deleting the file. */
  FileChannel heldChannel(String name) throws IOException {
    return isOnWindows() && attributes(name) != null
        ? new RandomAccessFile(resolve(name).toFile(), "r").getChannel()
        : channel(name);
  }

  public InputFile input(String name) {
    return new InputFile(this, name);
  }

  /** Makes durable what any process has written to a file. Only Windows wants write permission. */
  public void fsync(String name) {
    run(() -> anyDisk().fsync(resolve(name)));
  }

  private Disk anyDisk() {
    return disk == null ? Disk.LOCAL : disk;
  }

  /** As {@link Disk#inBackground}. */
  public void inBackground(Runnable work) {
    anyDisk().inBackground(work);
  }

  /** As {@link Disk#flushesByItself}. */
  public boolean flushesByItself() {
    return anyDisk().flushesByItself();
  }

  public boolean isOnReadOnlyMedium() {
    return call(() -> Files.getFileStore(path).isReadOnly());
  }

  FileChannel channel(String name) throws IOException {
    try {
      return handle.openForReading(name);
    } catch (NoSuchFileException _) {
      throw missing(name);
    }
  }

  /** Whether {@link Libc} is in use. */
  boolean isNative() {
    return handle.isNative();
  }

  /** A path to a file for calls that need one. It holds only while the folder is open. */
  public Path resolve(String name) {
    return handle.path().resolve(name);
  }

  public List<String> list() {
    return call(
        () -> {
          try (Stream<Path> entries = Files.list(handle.path())) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
          }
        });
  }

  /** Opens a file for writing, and creates it if it is missing. */
  public OutputFile write(String name) {
    return new OutputFile(this, call(() -> Objects.requireNonNull(disk).open(resolve(name))));
  }

  /**
   * Returns false for an existing file, and never opens it, because closing it would drop this
   * process's POSIX locks.
   */
  public boolean createIfMissing(String name) {
    try {
      // Unless NTFS is asked for a sparse file, it fills all before a page file's table with zeros.
      Files.newByteChannel(resolve(name), CREATE_NEW, WRITE, SPARSE).close();
      return true;
    } catch (FileAlreadyExistsException _) {
      return false;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * Has an overlay file system copy a file, if it exists, to its writable layer. A mapping that was
   * made before that would go on showing the read-only original.
   */
  public void copyUp(String name) {
    try {
      FileChannel.open(resolve(name), WRITE).close();
    } catch (NoSuchFileException _) {
      // Whoever needs the file says so.
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * Gives a new file the control file's permissions, group and owner, as far as this user may.
   * Otherwise a strict umask, or compacting as root, would shut the world's other users out.
   */
  public void shareLikeControl(String name) {
    var view =
        Files.getFileAttributeView(resolve(name), PosixFileAttributeView.class, NOFOLLOW_LINKS);
    if (view != null) {
      try {
        var model = Files.readAttributes(resolve(FileNames.CONTROL), PosixFileAttributes.class);
        view.setPermissions(model.permissions());
        view.setGroup(model.group());
        view.setOwner(model.owner());
      } catch (IOException _) {
        // A new world has no control file yet, and only root may give a file away.
      }
    }
  }

  /** Replaces the target in one step. */
  public void rename(String from, String to) {
    long start = System.nanoTime();
    while (true) {
      try {
        anyDisk().rename(resolve(from), resolve(to));
        return;
      } catch (IOException e) {
        boolean mayBeInUse = isOnWindows() && !(e instanceof NoSuchFileException);
        if (!mayBeInUse || System.nanoTime() - start > RENAME_PATIENCE.toNanos()) {
          throw failure(e);
        }
        LockSupport.parkNanos(RENAME_PAUSE.toNanos());
      }
    }
  }

  /** Deletes a file if it exists. */
  public void delete(String name) {
    run(() -> anyDisk().delete(resolve(name)));
  }

  /** Returns whether the file is gone. */
  public boolean tryToDelete(String name) {
    try {
      delete(name);
      return true;
    } catch (WorldException _) {
      return false;
    }
  }

  /**
   * Deletes a file that no revision will ever need again, and never fails. On Windows that may have
   * to wait until no process maps the file.
   */
  public void deleteWhenUnused(String name) {
    if (!tryToDelete(name) && isOnWindows()) {
      pending.add(name);
    }
  }

  /** Tries for the last time to delete the files that were in use. */
  public void finishDeleting() {
    pending.finish();
  }

  /** Makes the creation, renaming and deletion of files durable. */
  public void fsync() {
    if (isOnWindows()) {
      // NTFS logs all changes to names and times in one sequence, so flushing a later one will do.
      var _ = resolve(FileNames.LOCKS).toFile().setLastModified(System.currentTimeMillis());
      fsync(FileNames.LOCKS);
    } else {
      run(() -> anyDisk().fsyncDirectory(handle.path()));
    }
  }

  WorldException missing(String name) {
    if (!isInPlace()) {
      return Failures.replaced(path);
    }
    boolean empty = name.equals(FileNames.LOCKS) || name.equals(FileNames.GUARD);
    return Failures.damaged(path(name), "it is missing" + (empty ? "; an empty file will do" : ""));
  }

  /** Names the cause, and the files as the user knows them. */
  public WorldException failure(IOException e) {
    if (!isInPlace()) {
      WorldException replaced = Failures.replaced(path);
      replaced.addSuppressed(e);
      return replaced;
    }
    return new WorldException(Reason.IO, handle.withUsersPath(Failures.describe(e)), e);
  }

  interface Call<T> {
    T call() throws IOException;
  }

  interface Action {
    void run() throws IOException;
  }

  <T> T call(Call<T> call) {
    try {
      return call.call();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  interface FileCall<T> {
    T call(Path file) throws IOException;
  }

  /** For a call that needs the path of a file which must exist. */
  <T> T callOn(String name, FileCall<T> call) {
    try {
      return call.call(resolve(name));
    } catch (NoSuchFileException _) {
      throw missing(name);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void run(Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Adds a user, who must close it too. */
  public Folder retain() {
    if (users.getAndUpdate(n -> n == 0 ? 0 : n + 1) == 0) {
      throw new IllegalStateException("the world is closed");
    }
    return this;
  }

  @Override
  public void close() {
    if (users.decrementAndGet() == 0) {
      finishDeleting();
      run(handle::close);
    }
  }
}
