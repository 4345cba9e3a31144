package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.internal.page.Memory;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.ReuseLog;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.map.Generation;
import dev.talus.internal.store.map.MapFile;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Proves that a revision's pages are still the ones that were loaded. A pin keeps writers off them,
 * but it can be lost, and a program that copies files over the world knows nothing of it.
 *
 * <p>Each query reads a {@link Tripwire} of a few words that change whenever anything could have
 * happened. Only then does this look closer, once for all the snapshots of the revision.
 */
final class Watch {
  private final Folder folder;
  private final ControlFile control;
  private final Commit commit;
  private final Generation generation;
  private final PageDirectory directory;
  private final WorldLocks locks;
  private final LongPredicate hasBegun;
  private final Tripwire wire;

  /** The count of the reuse log up to which the revision is known to be whole. */
  private long reusesCleared;

  /**
   * Starts with a closer look, as the files may have been mapped for an earlier revision.
   *
   * @param reusesSoFar the count of the reuse log at a time when the revision was the newest
   */
  Watch(
      Folder folder, ControlFile control, WorldLocks locks, Loader.Pages pages, long reusesSoFar) {
    this.folder = folder;
    this.control = control;
    this.commit = pages.commit();
    this.generation = pages.generation();
    this.directory = pages.directory();
    this.locks = locks;
    this.hasBegun = control::hasBegun;
    this.reusesCleared = reusesSoFar;
    try {
      wire = new Tripwire(generation.watchedWords());
      examine(wire.read());
    } catch (InternalError _) {
      throw replacedOrCutShort();
    }
  }

  Tripwire wire() {
    return wire;
  }

  /**
   * Throws, or arms the wire again. An {@link InternalError} from this means {@link
   * #replacedOrCutShort}.
   */
  synchronized void examineIfTripped() {
    if (wire.isTripped()) {
      examine(wire.read());
    }
  }

  /** Allocates nothing while all is well, since it runs inside queries. */
  private void examine(long reading) {
    try {
      if (control.isOverwritten() || !hasOnlyOwnEdits()) {
        throw replacedOrCutShort();
      }
      requireNoReuse();
    } finally {
      Memory.throwIfAnAccessHasFaulted();
    }
    wire.arm(reading);
  }

  private boolean hasOnlyOwnEdits() {
    List<MapFile> files = generation.files();
    for (int n = 0; n < files.size(); n++) {
      if (!files.get(n).hasOnlyOwnEdits(hasBegun)) {
        return false;
      }
    }
    return true;
  }

  private void requireNoReuse() {
    ReuseLog reuses = control.reuseLog();
    long count = reuses.count();
    // Talus 0.1.0 does not keep the log.
    if ((generation.isOfFormatOne() || !reuses.clears(commit.revision(), reusesCleared, count))
        && generation.digest(commit.slots(), directory, control.header().grid().pages())
            != commit.digest()) {
      throw overwritten();
    }
    reusesCleared = count;
  }

  /** For a copy of a page that is no longer the revision's. */
  WorldException overwritten() {
    if (!locks.isSameFile(folder)) {
      return Failures.replaced(folder.path(FileNames.LOCKS));
    }
    return locks.pinsCanBeLost()
        ? Failures.pinLost(
            "revision %s of %s was overwritten".formatted(commit.revision(), folder.path()))
        : Failures.replaced(folder.path());
  }

  /** A file that is still short is damaged. Otherwise something else has been written into it. */
  WorldException replacedOrCutShort() {
    try {
      control.requireIntact();
      generation.files().forEach(MapFile::checkLength);
    } catch (WorldException e) {
      return e;
    }
    return Failures.replaced(folder.path());
  }
}
