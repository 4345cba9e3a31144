package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlWriter;
import dev.talus.internal.store.control.Numbering;
import dev.talus.internal.store.control.WorldHeader;
import dev.talus.internal.store.file.Disk;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.map.Capacity;
import dev.talus.internal.store.map.ChronicleIndex;
import dev.talus.internal.store.map.NewFiles;
import dev.talus.internal.store.map.Slots;
import dev.talus.internal.store.town.TownName;
import dev.talus.internal.store.town.TownWriter;
import java.io.IOException;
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
  private final Folder folder;
  private final Disk disk;
  private final List<Path> newDirectories;
  private @Nullable WorldLocks locks;
  private boolean locked;
  private @Nullable Store store;
  private boolean removeOnClose;

  private Creation(Path directory, Disk disk) {
    this.disk = disk;
    this.newDirectories = createDirectories(directory);
    this.folder = new Folder(directory, disk);
  }

  public static Creation begin(Path directory, PageGrid grid, Disk disk) {
    return begin(directory, disk, creation -> creation.writeEmptyWorld(grid));
  }

  /** Makes a world that holds one revision of another, and returns its new identity. */
  public static UUID backup(Revision source, Path directory, Disk disk) {
    source.ensureOpen();
    try (Creation creation = begin(directory, disk, empty -> empty.writeCopy(source));
        Store copy = creation.store()) {
      creation.finish();
      return copy.identity();
    }
  }

  private interface Content {
    void writeTo(Creation creation);
  }

  private static Creation begin(Path directory, Disk disk, Content content) {
    requireVacant(directory);
    ChronicleIndex.load();
    Creation creation = new Creation(directory, disk);
    try {
      creation.claim();
      content.writeTo(creation);
      creation.store = Store.open(creation.folder, true);
      return creation;
    } catch (RuntimeException e) {
      creation.close();
      throw e;
    }
  }

  private static void requireVacant(Path directory) {
    if (Files.isDirectory(directory)) {
      try (Folder folder = new Folder(directory, null)) {
        requireVacant(folder);
      }
    } else if (Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
      throw taken(directory);
    }
  }

  private static void requireVacant(Folder folder) {
    List<String> names = folder.list();
    boolean unfinished = names.contains(FileNames.UNFINISHED);
    if (!names.stream().allMatch(name -> isLockFile(name) || (unfinished && isContent(name)))) {
      throw taken(folder.path());
    }
  }

  private static WorldException taken(Path directory) {
    return new WorldException(
        Reason.ALREADY_EXISTS,
        directory + " already exists: a new world needs a new or empty directory");
  }

  private static boolean isLockFile(String name) {
    return name.equals(FileNames.LOCKS) || name.equals(FileNames.GUARD);
  }

  private static boolean isContent(String name) {
    return name.equals(FileNames.UNFINISHED)
        || name.equals(FileNames.CONTROL)
        || FileNames.isOfPages(name)
        || FileNames.isOfATown(name);
  }

  /** Returns those that were missing, innermost first. */
  private static List<Path> createDirectories(Path directory) {
    List<Path> made = new ArrayList<>();
    Path missing = directory.toAbsolutePath();
    for (; missing != null && Files.notExists(missing); missing = missing.getParent()) {
      made.add(missing);
    }
    try {
      Files.createDirectories(directory);
      return made;
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  private void claim() {
    // Something else may have been put in the directory's place since the first look.
    requireVacant(folder);
    folder.createIfMissing(FileNames.GUARD);
    folder.createIfMissing(FileNames.LOCKS);
    locks = WorldLocks.open(folder);
    locks.allowExclusive(folder);
    locked = locks.tryLockCreation();
    if (!locked) {
      throw new WorldException(
          Reason.ALREADY_EXISTS, folder.path() + " is being created by someone else");
    }
    // Another creator may have finished in the meantime.
    requireVacant(folder);
    removeOnClose = true;
    folder.createIfMissing(FileNames.UNFINISHED);
    folder.fsync();
    deleteContent();
  }

  private void writeEmptyWorld(PageGrid grid) {
    byte[] blank = PageLayout.blank(grid.defaultHeight());
    try (Slots slots =
        Slots.create(
            folder, new NewFiles(folder, grid.pages()), 0, Capacity.first(grid.pages()), blank)) {
      slots.fsync();
      Commit first =
          new Commit(
              0,
              slots.shape(),
              slots.count(),
              slots.indexChecksum(),
              TownName.NONE,
              0,
              0,
              0,
              Numbering.UNBROKEN,
              new TreeMap<>());
      ControlWriter.create(folder, new WorldHeader(UUID.randomUUID(), grid), first);
    }
  }

  private void writeCopy(Revision source) {
    Commit original = source.commit();
    TownName town = new TownWriter(folder, (_, _) -> false).writeCopy(source.townFiles());
    source.ensureOpen();
    PageGrid grid = source.header().grid();
    Compaction copy = Compaction.of(source, folder, new NewFiles(folder, grid.pages()), 0);
    try (Slots slots = copy.slots()) {
      slots.write(copy.rows());
      slots.fsync();
      Commit first =
          new Commit(
              original.revision(),
              slots.shape(),
              slots.count(),
              slots.indexChecksum(),
              town,
              copy.rows().stream().mapToLong(row -> row.change().term()).sum(),
              0,
              original.propertiesRevision(),
              Numbering.UNBROKEN,
              original.properties());
      ControlWriter.create(folder, new WorldHeader(UUID.randomUUID(), grid), first);
    }
  }

  /** The store, for a first edit. It is the caller's to close after {@link #finish}. */
  public Store store() {
    return Objects.requireNonNull(store);
  }

  public void finish() {
    folder.fsync();
    // On Windows that has flushed the whole volume's names.
    if (!folder.isOnWindows()) {
      fsyncParents();
    }
    if (!folder.isInPlace()) {
      throw Failures.replaced(folder.path());
    }
    folder.delete(FileNames.UNFINISHED);
    removeOnClose = false;
    folder.fsync();
    store = null;
  }

  private void fsyncParents() {
    try {
      for (Path directory : newDirectories) {
        disk.fsyncDirectory(Objects.requireNonNull(directory.getParent()));
      }
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }

  private void deleteContent() {
    for (String name : folder.list()) {
      if (isContent(name) && !name.equals(FileNames.UNFINISHED)) {
        folder.delete(name);
      }
    }
  }

  private void remove() {
    deleteContent();
    folder.delete(FileNames.UNFINISHED);
    if (folder.isOnWindows()) {
      // Windows deletes no open file. So nobody else has the locks either, if these deletions work.
      unlock();
      folder.finishDeleting();
      if (folder.tryToDelete(FileNames.LOCKS)) {
        var _ = folder.tryToDelete(FileNames.GUARD);
      }
    } else {
      List.of(FileNames.LOCKS, FileNames.GUARD).forEach(folder::delete);
    }
    if (folder.isInPlace()) {
      // A directory that someone else has since put something in is not deleted.
      newDirectories.forEach(directory -> directory.toFile().delete());
    }
  }

  @Override
  public void close() {
    try (folder) {
      if (store != null) {
        store.close();
      }
      if (removeOnClose) {
        remove();
      }
    } finally {
      unlock();
    }
  }

  private void unlock() {
    WorldLocks held = locks;
    if (held == null) {
      return;
    }
    locks = null;
    try {
      if (locked) {
        held.unlockCreation();
      }
    } finally {
      held.release();
    }
  }
}
