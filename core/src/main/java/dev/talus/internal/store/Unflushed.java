package dev.talus.internal.store;

import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.store.map.MapFile;
import dev.talus.internal.store.map.NewFiles;
import dev.talus.internal.store.map.Slots;
import dev.talus.internal.store.town.RecentFiles;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a published revision reads that the durable one does not, whichever process wrote it. */
record Unflushed(Folder folder, Revision revision, Commit durable) {

  /** Fails as damaged unless all of it is there, which after a power cut it need not be. */
  void check() {
    for (int page : pages()) {
      revision.check(page);
    }
    addedFiles().forEach(MapFile::checkHeader);
    town().check();
  }

  /** Needs only read permission. */
  void fsync() {
    Set<String> names = new LinkedHashSet<>();
    for (int page : pages()) {
      names.add(fileName(revision.directory().slot(page)));
    }
    if (revision.commit().slots() > durable.slots()) {
      names.add(fileName(durable.slots() - 1));
    }
    addedFiles().forEach(file -> names.add(file.shape().name()));
    List<String> townFiles = town().names();
    names.addAll(townFiles);
    names.forEach(folder::fsync);
    if (!townFiles.isEmpty() || !addedFiles().isEmpty()) {
      folder.fsync();
    }
  }

  /** After a failed fsync the system takes the bytes to be on the disk, until they are written. */
  void writeAgain() {
    int[] pages = pages();
    try (NewFiles none = new NewFiles(folder, pages.length);
        Slots slots = new Slots(folder, none, revision.generation().retain())) {
      for (int page : pages) {
        revision.check(page);
        slots.writeAgain(revision.row(page));
      }
    }
    RecentFiles town = town();
    town.check();
    for (String name : town.names()) {
      try (OutputFile out = folder.write(name)) {
        out.write(0, folder.input(name).read());
      }
    }
  }

  private int[] pages() {
    return revision.pagesChangedAfter(durable.revision());
  }

  private String fileName(int slot) {
    return revision.generation().file(slot).shape().name();
  }

  private List<MapFile> addedFiles() {
    return revision.generation().files().stream()
        .filter(file -> file.shape().firstSlot() >= durable.slots())
        .toList();
  }

  private RecentFiles town() {
    return new RecentFiles(folder, revision.townFiles(), durable.revision());
  }
}
