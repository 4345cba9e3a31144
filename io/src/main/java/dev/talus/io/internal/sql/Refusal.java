package dev.talus.io.internal.sql;

import java.io.IOException;

/** What a database holds does not allow the job. */
public final class Refusal extends IOException {
  private static final long serialVersionUID = 1;

  /** Named as the public reasons are. */
  public enum Kind {
    NOT_FOUND,
    CONFLICT,
    DAMAGED,
    NEWER_FORMAT,
    UNSUITABLE
  }

  private final Kind kind;

  Refusal(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  static Refusal damaged(String region, String what) {
    return new Refusal(
        Kind.DAMAGED,
        "region '%s' is damaged: %s; a forced push of its world mends it".formatted(region, what));
  }

  public Kind kind() {
    return kind;
  }
}
