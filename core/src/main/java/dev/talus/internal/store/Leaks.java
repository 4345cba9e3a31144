package dev.talus.internal.store;

import java.lang.ref.Cleaner;

/** Frees what a program dropped without closing it. */
final class Leaks {
  static final Cleaner CLEANER = Cleaner.create();

  private Leaks() {}

  static void warn(String message) {
    System.getLogger("dev.talus").log(System.Logger.Level.WARNING, message);
  }
}
