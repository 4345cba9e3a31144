package dev.talus.io.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An error whose message already names the file and the cause. */
public final class Refusal extends IOException {
  private static final long serialVersionUID = 1;

  public Refusal(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
