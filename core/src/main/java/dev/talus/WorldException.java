package dev.talus;

import dev.talus.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;

/** A world could not be created, opened, read or edited. The message is one line that says why. */
public final class WorldException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. Later versions may add reasons. */
  public enum Reason {
    /**
     * The path does not exist, holds something else, its creation has not finished, or the world
     * was moved while open.
     */
    NOT_A_WORLD,
    /** A new world needs a path that does not exist or is an empty directory. */
    ALREADY_EXISTS,
    /** A later version of Talus wrote the world. */
    NEWER_FORMAT,
    /** A file is missing, cut short, or fails a checksum. */
    DAMAGED,
    /** The wait for the turn to edit ran out or was interrupted. */
    BUSY,
    /** The JVM lacks the flags that a writer needs, or has loaded Talus twice. */
    JVM_SETUP,
    /** The operating system refused, for example for a full disk or a lack of permission. */
    IO
  }

  /** Serialized with the exception. */
  private final Reason reason;

  private WorldException(Reason reason, String message, IOException cause) {
    super(message, cause);
    this.reason = reason;
    for (Throwable other : cause.getSuppressed()) {
      addSuppressed(other);
    }
  }

  /** The kind of failure. */
  public Reason reason() {
    return reason;
  }

  interface StoreCall<T> {
    T call() throws IOException;
  }

  interface StoreAction {
    void run() throws IOException;
  }

  static <T> T calling(StoreCall<T> call) {
    try {
      return call.call();
    } catch (IOException e) {
      throw of(e);
    }
  }

  static void running(StoreAction action) {
    try {
      action.run();
    } catch (IOException e) {
      throw of(e);
    }
  }

  static WorldException of(IOException e) {
    String message = e.getMessage() == null ? e.toString() : e.getMessage();
    return switch (e) {
      case StoreException named ->
          new WorldException(Reason.valueOf(named.kind().name()), message, e);
      case AccessDeniedException _ ->
          new WorldException(Reason.IO, message + ": permission denied", e);
      default -> new WorldException(Reason.IO, message, e);
    };
  }
}
