package dev.talus.io.internal.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An error whose message already names the file and the cause. */
public class FileException extends IOException {
  private static final long serialVersionUID = 1;

  public FileException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
