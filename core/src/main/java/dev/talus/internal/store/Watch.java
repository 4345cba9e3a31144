package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.Generation;
import dev.talus.internal.store.map.MapFile;
import dev.talus.internal.store.map.Tripwire;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a revision's pages are still the ones that were loaded. A pin keeps writers off them,
 * but it can be lost, and a program that copies files over the world knows nothing of it.
 *
 * <p>A check reads a few words that change whenever anything could have happened. Only then does it
 * look closer, once for all the snapshots of the revision.
 */
final class Watch {
  private final Folder folder;
  private final ControlFile control;
  private final Commit commit;
  private final Generation generation;
  private final PageDirectory directory;
  private final Tripwire[] wires;
  private final boolean pinsCanBeLost;

  /** Talus 0.1.0 keeps neither change counters nor the reuse log. */
  private final boolean formatOne;

  private final @Nullable Tripwire shortcut;
  private final long shortcutValue;

  /** The sum of the watched words when all was last found to be in order. */
  private volatile long seen;

  /** The count of the reuse log up to which the revision is known to be whole. */
  private volatile long reusesCleared;

  /**
   * Starts with a closer look, as the files may have been mapped for an earlier revision.
   *
   * @param reusesSoFar the count of the reuse log at a time when the revision was the newest
   */
  Watch(
      Folder folder,
      ControlFile control,
      Loader.Pages pages,
      boolean pinsCanBeLost,
      long reusesSoFar) {
    this.folder = folder;
    this.control = control;
    this.commit = pages.commit();
    this.generation = pages.generation();
    this.directory = pages.directory();
    this.pinsCanBeLost = pinsCanBeLost;
    this.formatOne = control.isFormatOne();
    this.reusesCleared = reusesSoFar;
    try {
      wires = formatOne ? wiresOfFormatOne(generation.files().getFirst()) : generation.tripwires();
      shortcutValue = wires[0].read();
      examine(read());
      // An edit that is under way has moved the wire already, but it spares the newest revision.
      boolean newest = control.latest() == commit.revision();
      shortcut = wires.length == 1 && newest ? wires[0] : null;
    } catch (InternalError _) {
      throw replacedOrCutShort();
    }
  }

  private static Tripwire[] wiresOfFormatOne(MapFile only) {
    return new Tripwire[] {only.tripwire(), only.tripwireOnNewestRow()};
  }

  /**
   * A wire that is proof enough for as long as it reads {@link #shortcutValue}, or null. That holds
   * in a world of one file, until the next edit.
   */
  @Nullable Tripwire shortcut() {
    return shortcut;
  }

  long shortcutValue() {
    return shortcutValue;
  }

  /** An {@link InternalError} from this means {@link #replacedOrCutShort}. */
  void check() {
    long now = read();
    if (now != seen) {
      examine(now);
    }
  }

  private long read() {
    long sum = control.fingerprint();
    for (Tripwire wire : wires) {
      sum += wire.read();
    }
    return sum;
  }

  private void examine(long now) {
    try {
      if (control.isOverwritten()) {
        throw replacedOrCutShort();
      }
      for (MapFile file : generation.files()) {
        if (!file.hasOnlyOwnEdits(commit.revision(), control::hasBegun)) {
          throw replacedOrCutShort();
        }
      }
      requireNoReuse();
    } finally {
      // A load beyond a file's end yields rubbish, and the JVM throws at its next native call.
      var _ = Thread.holdsLock(this);
    }
    seen = now;
  }

  private void requireNoReuse() {
    ReuseLog reuses = control.reuseLog();
    long count = reuses.count();
    if ((formatOne || !reuses.clears(commit.revision(), reusesCleared, count))
        && generation.digest(commit.slots(), directory, control.header().grid().pages())
            != commit.digest()) {
      throw overwritten();
    }
    reusesCleared = count;
  }

  /** For a copy of a page that is no longer the revision's. */
  WorldException overwritten() {
    return pinsCanBeLost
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
