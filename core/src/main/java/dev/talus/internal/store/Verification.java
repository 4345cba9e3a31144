package dev.talus.internal.store;

import dev.talus.internal.store.StoreException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compares everything that a world's newest revision reads with its checksum. */
final class Verification {
  private static final int MAX_NAMED = 100;

  private final List<StoreException> faults = new ArrayList<>();
  private int count;

  private Verification() {}

  /**
   * Opens the world afresh, so that nothing counts as checked already. Opening covers the header,
   * the commit record, the table and the blank page.
   *
   * @return the revision that was checked
   * @throws StoreException for the first fault, with the next ones as suppressed exceptions
   */
  static long of(Path directory) throws IOException {
    try (Store store = Store.openReadOnly(directory);
        Revision revision = store.pinNewest()) {
      Verification verification = new Verification();
      for (int page : revision.directory().storedPages().toArray()) {
        verification.attempt(() -> revision.check(page));
      }
      verification.attempt(revision::town);
      verification.attempt(revision.generation()::checkHeader);
      verification.report();
      return revision.number();
    }
  }

  private interface Check {
    void run() throws IOException;
  }

  private void attempt(Check check) throws IOException {
    try {
      check.run();
    } catch (StoreException e) {
      if (count++ < MAX_NAMED) {
        faults.add(e);
      }
    }
  }

  private void report() throws StoreException {
    if (count == 1) {
      throw faults.getFirst();
    }
    if (count > 1) {
      StoreException all =
          new StoreException(
              Kind.DAMAGED, faults.getFirst().getMessage() + " (1 of " + count + " faults)");
      faults.subList(1, faults.size()).forEach(all::addSuppressed);
      throw all;
    }
  }
}
