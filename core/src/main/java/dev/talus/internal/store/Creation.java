package dev.talus.internal.store;

import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.StoreException.Kind;
import dev.talus.internal.town.Town;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A world in the making. Nobody can open it before {@link #finish}, and closing without that
 * removes it. What a killed process leaves is marked unfinished, and the next creation takes its
 * place.
 */
public final class Creation implements AutoCloseable {
  private static final int FIRST_GENERATION = 1;

  private final Disk disk;
  private final WorldFiles files;
  private final List<Path> newDirectories = new ArrayList<>();
  private @Nullable WorldLocks locks;
  private @Nullable FileLock right;
  private @Nullable Store store;
  private boolean removeOnClose;

  private Creation(Disk disk, WorldFiles files) {
    this.disk = disk;
    this.files = files;
  }

  public static Creation begin(Path directory, PageGrid grid, Disk disk) throws IOException {
    return begin(directory, disk, creation -> creation.writeEmptyWorld(grid));
  }

  /** Makes a world that holds one revision of another, and returns its new identity. */
  public static UUID backup(Revision source, Path directory, Disk disk) throws IOException {
    source.ensureOpen();
    try (Creation creation = begin(directory, disk, empty -> empty.writeCopy(source));
        Store copy = creation.store()) {
      creation.finish();
      return copy.header().identity();
    }
  }

  private interface Content {
    void writeTo(Creation creation) throws IOException;
  }

  private static Creation begin(Path directory, Disk disk, Content content) throws IOException {
    Creation creation = new Creation(disk, new WorldFiles(directory));
    creation.requireVacant();
    ChronicleIndex.load();
    try {
      creation.claim();
      content.writeTo(creation);
      creation.store = Store.open(creation.files, disk);
      return creation;
    } catch (IOException | RuntimeException e) {
      creation.close();
      throw e;
    }
  }

  private void requireVacant() throws IOException {
    Path directory = files.directory();
    if (Files.isDirectory(directory)) {
      boolean unfinished = Files.exists(files.unfinished());
      if (files.list().stream().allMatch(f -> isLockFile(f) || (unfinished && isContent(f)))) {
        return;
      }
    } else if (!Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    throw new StoreException(
        Kind.ALREADY_EXISTS,
        directory + " already exists: a new world needs a new or empty directory");
  }

  private boolean isLockFile(Path file) {
    return file.equals(files.locks()) || file.equals(files.guard());
  }

  private boolean isContent(Path file) {
    return file.equals(files.unfinished())
        || file.equals(files.control())
        || WorldFiles.isGeneration(file)
        || files.isOfATown(file);
  }

  private void claim() throws IOException {
    Path missing = files.directory().toAbsolutePath();
    for (; missing != null && Files.notExists(missing); missing = missing.getParent()) {
      newDirectories.add(missing);
    }
    Files.createDirectories(files.directory());
    createIfMissing(files.guard());
    createIfMissing(files.locks());
    locks = WorldLocks.open(files);
    locks.allowExclusive(files);
    right = locks.tryLockCreation();
    if (right == null) {
      throw new StoreException(
          Kind.ALREADY_EXISTS, files.directory() + " is being created by someone else");
    }
    // Another creator may have finished since the first look.
    requireVacant();
    removeOnClose = true;
    createIfMissing(files.unfinished());
    disk.forceDirectory(files.directory());
    deleteContent();
  }

  /** Never opens an existing file, because closing it would drop this process's locks on it. */
  private static void createIfMissing(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException _) {
      // The creation lock decides who goes on.
    }
  }

  private void writeEmptyWorld(PageGrid grid) throws IOException {
    byte[] blank = PageLayout.blank(grid.defaultHeight());
    try (Slots slots =
        Slots.create(disk, files, FIRST_GENERATION, Capacity.first(grid.pages()), blank)) {
      slots.stampAndForce(List.of());
      MapShape shape = slots.generation().shape();
      Commit first =
          new Commit(
              0,
              shape,
              slots.count(),
              slots.indexChecksum(),
              TownName.NONE,
              0,
              0,
              0,
              new TreeMap<>());
      ControlFile.create(disk, files.control(), new Header(UUID.randomUUID(), grid), first);
    }
  }

  private void writeCopy(Revision source) throws IOException {
    Commit original = source.commit();
    TownName town = original.town();
    if (!town.equals(TownName.NONE)) {
      town =
          new TownWriter(disk, files, Objects.requireNonNull(locks))
              .write(town.revision(), source.town(), Town.EMPTY);
    }
    PageGrid grid = source.header().grid();
    Compaction copy = Compaction.of(source, disk, files, FIRST_GENERATION);
    try (Slots slots = copy.slots()) {
      slots.stampAndForce(copy.rows());
      Commit first =
          new Commit(
              original.revision(),
              slots.generation().shape(),
              slots.count(),
              slots.indexChecksum(),
              town,
              copy.rows().stream().mapToLong(row -> row.change().term()).sum(),
              0,
              original.propertiesRevision(),
              original.properties());
      ControlFile.create(disk, files.control(), new Header(UUID.randomUUID(), grid), first);
    }
  }

  /** The store, for a first edit. It is the caller's to close after {@link #finish}. */
  public Store store() {
    return Objects.requireNonNull(store);
  }

  public void finish() throws IOException {
    disk.forceDirectory(files.directory());
    for (Path directory : newDirectories) {
      disk.forceDirectory(Objects.requireNonNull(directory.getParent()));
    }
    Files.delete(files.unfinished());
    removeOnClose = false;
    disk.forceDirectory(files.directory());
    store = null;
  }

  private void deleteContent() throws IOException {
    for (Path file : files.list()) {
      if (isContent(file) && !file.equals(files.unfinished())) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (Closeable _ = locks == null ? null : locks::release;
        FileLock _ = right) {
      if (store != null) {
        store.close();
      }
      if (removeOnClose) {
        deleteContent();
        for (Path path : List.of(files.unfinished(), files.locks(), files.guard())) {
          Files.deleteIfExists(path);
        }
        for (Path directory : newDirectories) {
          // A directory that someone else has since put something in is not deleted.
          directory.toFile().delete();
        }
      }
    }
  }
}
