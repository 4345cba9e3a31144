package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.store.file.Folder;
import java.util.ArrayList;
import java.util.List;

/** Compares everything that a world's newest revision reads with its checksum. */
final class Verification {
  private static final int MAX_NAMED = 100;

  private final List<WorldException> faults = new ArrayList<>();
  private int count;

  private Verification() {}

  /**
   * Opens the world afresh, so that nothing counts as checked already. Opening covers the header,
   * the commit record, the table and the blank page.
   *
   * @return the revision that was checked
   * @throws WorldException for the first fault, with the next ones as suppressed exceptions
   */
  static long of(Folder folder) {
    try (Store store = Store.open(folder, false);
        Revision revision = store.pinNewest()) {
      Verification verification = new Verification();
      for (int page : revision.directory().storedPages().toArray()) {
        verification.attempt(() -> revision.verify(page));
      }
      verification.attempt(() -> revision.townFiles().meshChecks().forEach(verification::attempt));
      revision.generation().files().forEach(file -> verification.attempt(file::checkHeader));
      verification.report();
      return revision.number();
    }
  }

  private void attempt(Runnable check) {
    try {
      check.run();
    } catch (WorldException e) {
      if (e.reason() != Reason.DAMAGED) {
        throw e;
      }
      if (count++ < MAX_NAMED) {
        faults.add(e);
      }
    }
  }

  private void report() {
    if (count == 1) {
      throw faults.getFirst();
    }
    if (count > 1) {
      WorldException all =
          new WorldException(
              Reason.DAMAGED, faults.getFirst().getMessage() + " (1 of " + count + " faults)");
      faults.subList(1, faults.size()).forEach(all::addSuppressed);
      throw all;
    }
  }
}
