package dev.talus.internal.store;

import java.io.IOException;
import java.nio.file.Path;

/** A failure that has a name. It is checked, so that the public API cannot let one slip out. */
public final class StoreException extends IOException {
  private static final long serialVersionUID = 1;

  /** The causes that the store can tell apart. */
  public enum Kind {
    NOT_A_WORLD,
    ALREADY_EXISTS,
    NEWER_FORMAT,
    DAMAGED,
    BUSY,
    JVM_SETUP
  }

  private final Kind kind;

  StoreException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  static StoreException damaged(Path file, String what) {
    return new StoreException(Kind.DAMAGED, file + " is damaged: " + what);
  }

  public Kind kind() {
    return kind;
  }
}
