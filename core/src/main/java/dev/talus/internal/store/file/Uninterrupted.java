package dev.talus.internal.store.file;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;

/** Lets a call that opens a channel of its own complete on an interrupted thread. */
final class Uninterrupted {
  private Uninterrupted() {}

  /** An interrupt closes the channel, so this starts again and passes the interrupt on. */
  static <T> T call(Folder.Call<T> call) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return call.call();
        } catch (ClosedByInterruptException _) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
