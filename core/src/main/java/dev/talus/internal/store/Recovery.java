package dev.talus.internal.store;

import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.ControlWriter;
import dev.talus.internal.store.control.Numbering;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.Slots;
import dev.talus.internal.store.town.TownWriter;

/**
 * Clears up after an edit that did not finish or a power cut, migrates a world of format 1, and
 * gives a copied one its own identity. It leaves the newest revision durable. Each step can be cut
 * off and repeated. Needs the write lock.
 */
record Recovery(
    Folder folder,
    ControlFile control,
    ControlWriter controlOut,
    Checkpoints checkpoints,
    TownWriter towns) {

  /**
   * Starts from the newest revision and its slots.
   *
   * @param cut whether a power cut may have lost revisions that were published after it
   */
  void run(Revision newest, Slots slots, boolean cut) {
    Commit commit = newest.commit();
    Commit durable = control.durable();
    // Otherwise the next commit would publish a dead writer's half edit with its own.
    slots.invalidateAbove(commit.revision());
    towns.garbage().recover(commit.town());
    control.reuseLog().overrun(controlOut);
    if (control.isFormatOne()) {
      towns.restoreIndexes(newest.townFiles());
    }
    // Also since opening may have had an overlay file system copy files up, which makes entries.
    folder.fsync();
    Numbering numbering =
        durable.numbering().continuedIn(folder, control.isMarkedRestored(), commit.revision());
    if (control.isFormatOne()) {
      migrate(newest, numbering);
    } else if (cut) {
      slots.rebuildIndexesFrom(durable.slots());
      slots.fsync();
      long next = durable.revision() + Numbering.LEAD + 1;
      checkpoints.commit(
          newest,
          commit
              .renumbered(next, slots.indexChecksum())
              .with(numbering.skipping(commit.revision(), next)));
    } else {
      if (control.hasPublishedRecord(commit.revision() + 1)) {
        controlOut.erasePublished(commit.revision() + 1);
        controlOut.fsync();
      }
      checkpoints.flush();
      if (!numbering.equals(durable.numbering())) {
        checkpoints.amend(newest, _ -> numbering);
      }
    }
    controlOut.publish(control.durable().revision());
  }

  /** Only the record counts. Version 0.1.0 ignores what comes before, and refuses the record. */
  private void migrate(Revision newest, Numbering numbering) {
    controlOut.extend();
    controlOut.fsync();
    checkpoints.amend(newest, _ -> numbering);
  }
}
