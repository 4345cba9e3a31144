package dev.talus.internal.store;

import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.Generation;
import dev.talus.internal.store.map.MapFile;
import dev.talus.internal.store.map.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps a pinned revision's files and builds its directory, from those of the revision before. */
record Loader(Folder folder, ControlFile control) {

  /** Where a revision's pages lie. */
  record Pages(Commit commit, Generation generation, PageDirectory directory) {}

  /** The result has a reference of its own to its generation. */
  Pages load(@Nullable Pages earlier, Commit commit) {
    boolean formatOne = control.isFormatOne();
    Pages before =
        earlier != null && earlier.generation().isOfFormatOne() == formatOne ? earlier : null;
    Generation generation =
        Generation.open(
            folder, commit.shape(), formatOne, before == null ? null : before.generation());
    try {
      if (before != null && generation.sharesFilesWith(before.generation())) {
        PageDirectory advanced = advance(before, generation, commit);
        if (advanced != null) {
          return new Pages(commit, generation, advanced);
        }
        // The files are mapped afresh, since an overlay may have copied them up.
        Generation afresh = Generation.open(folder, commit.shape(), formatOne, null);
        generation.release();
        generation = afresh;
      }
      // New private pages are empty, so no check carries over to them.
      return new Pages(commit, generation, scan(formatOne ? null : before, generation, commit));
    } catch (RuntimeException e) {
      generation.release();
      throw e;
    }
  }

  /** Reads only the rows that the ring names, or returns null if those do not add up. */
  private @Nullable PageDirectory advance(Pages before, Generation generation, Commit commit) {
    long from = before.commit().ringEnd();
    if (!ControlFile.ringHolds(commit.ringEnd() - from)) {
      return null;
    }
    try {
      Map<Integer, Row> newest = new HashMap<>();
      for (long position = from; position < commit.ringEnd(); position++) {
        offer(control.ringSlot(position), generation, commit, newest);
      }
      PageDirectory directory =
          generation
              .addMappings(before.directory(), before.generation().files().size())
              .with(changes(newest));
      Memory.throwIfAnAccessHasFaulted();
      return directory.digest() == commit.digest() ? directory : null;
    } catch (InternalError _) {
      // A file has been cut short since it was mapped, which mapping it afresh reports.
      return null;
    }
  }

  private PageDirectory scan(@Nullable Pages before, Generation generation, Commit commit) {
    MapFile first = generation.file(Row.BLANK_SLOT);
    Row blank = first.row(Row.BLANK_SLOT);
    if (blank == null || !generation.admit(blank)) {
      throw Failures.damaged(first.path(), "the blank page fails its checksum");
    }
    Map<Integer, Row> newest = new HashMap<>();
    for (int slot = 0; slot < commit.slots(); slot++) {
      offer(slot, generation, commit, newest);
    }
    List<PageDirectory.Change> copies = changes(newest);
    PageDirectory directory =
        generation.emptyDirectory(control.header().grid().pages()).with(copies);
    if (directory.digest() != commit.digest()) {
      String whose = generation.files().size() == 1 ? "its table" : "its or a later file's table";
      throw Failures.damaged(
          first.path(), whose + " does not add up to revision " + commit.revision());
    }
    if (before != null) {
      for (PageDirectory.Change copy : copies) {
        if (copy.stamp() <= before.commit().revision()) {
          directory.inherit(copy.page(), before.directory());
        }
      }
    }
    return directory;
  }

  /** Keeps, of each page, the copy with the greatest stamp up to the commit's. */
  private void offer(int slot, Generation generation, Commit commit, Map<Integer, Row> newest) {
    Row row = slot < 0 || slot >= commit.slots() ? null : generation.file(slot).row(slot);
    if (row != null
        && row.hasPage()
        && row.page() < control.header().grid().pages()
        && !row.isUnused()
        && row.stamp() <= commit.revision()) {
      newest.merge(row.page(), row, (a, b) -> a.stamp() > b.stamp() ? a : b);
    }
  }

  private static List<PageDirectory.Change> changes(Map<Integer, Row> newest) {
    List<PageDirectory.Change> changes = new ArrayList<>(newest.size());
    newest.values().forEach(row -> changes.add(row.change()));
    return changes;
  }
}
