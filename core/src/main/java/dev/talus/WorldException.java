package dev.talus;

/** A world could not be created, opened, read or edited. The message is one line that says why. */
public final class WorldException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. Later versions may add reasons. */
  public enum Reason {
    /**
     * The path does not exist, holds something else, its creation has not finished, or the world
     * was moved, replaced or deleted while open.
     */
    NOT_A_WORLD,
    /** A new world needs a path that does not exist or is an empty directory. */
    ALREADY_EXISTS,
    /** A later version of Talus wrote the world. */
    NEWER_FORMAT,
    /** A file is missing, cut short, or fails a checksum. */
    DAMAGED,
    /** The wait for the write lock ran out or was interrupted. */
    BUSY,
    /** The JVM lacks a jar, a module or a flag that a writer needs, or has loaded Talus twice. */
    JVM_SETUP,
    /** The operating system refused, for example for a full disk or a lack of permission. */
    IO,
    /**
     * Later edits have overwritten a snapshot; a new one will work. This happens only in a JVM
     * without native access, after code in it has opened the world's lock file, as zipping the
     * folder does.
     */
    SNAPSHOT_LOST
  }

  /** Serialized with the exception. */
  private final Reason reason;

  /** A failure of a kind, with one line that says why. */
  public WorldException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** A failure that another one caused. */
  public WorldException(Reason reason, String message, Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** The kind of failure. */
  public Reason reason() {
    return reason;
  }
}
