package dev.talus.internal.store;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Flushes what a program has published, if its JVM ends before it closes the world. */
final class ExitHook {
  private static final Set<Store> PUBLISHERS = ConcurrentHashMap.newKeySet();

  private static boolean installed;

  private ExitHook() {}

  static void add(Store store) {
    if (PUBLISHERS.add(store)) {
      install();
    }
  }

  static void remove(Store store) {
    PUBLISHERS.remove(store);
  }

  private static synchronized void install() {
    if (!installed) {
      installed = true;
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(ExitHook::run, "talus-exit"));
      } catch (IllegalStateException _) {
        // The JVM is ending already, and another hook is publishing. That must close its world.
      }
    }
  }

  private static void run() {
    for (Store store : PUBLISHERS) {
      try {
        store.endPublishing();
      } catch (RuntimeException e) {
        Leaks.warn("published edits may not have reached the disk: " + e.getMessage());
      }
    }
  }
}
