package dev.talus;

import java.io.IOException;

/** A {@link Delta} was refused, and no world has changed. The message is one line that says why. */
public final class DeltaException extends IOException {
  private static final long serialVersionUID = 1;

  /** What was wrong. Later versions may add reasons. */
  public enum Reason {
    /** The bytes are no delta, or fail a checksum. */
    DAMAGED,
    /** The stream ended inside the delta. */
    TRUNCATED,
    /** The delta is over the reader's limit, or too large for the heap or a world's properties. */
    TOO_LARGE,
    /** A later version of Talus wrote the delta. */
    NEWER_FORMAT,
    /** The delta does not start at the cursor that the world has reached. It may be a repeat. */
    OUT_OF_ORDER,
    /** The world is a replica of another one than the delta's. */
    OTHER_WORLD,
    /** The world has another grid than the delta's. */
    OTHER_GRID,
    /** The world holds changes that no delta made. */
    EDITED
  }

  /** Serialized with the exception. */
  private final Reason reason;

  /** A refusal of a kind, with one line that says why. */
  public DeltaException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** The kind of refusal. */
  public Reason reason() {
    return reason;
  }
}
