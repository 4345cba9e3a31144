package dev.talus.internal.store.file;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/** The wording of the failures that several parts of the store report. */
public final class Failures {
  private Failures() {}

  public static WorldException damaged(Path file, String what) {
    return new WorldException(Reason.DAMAGED, file + " is damaged: " + what);
  }

  public static void requireLength(Path file, long length, long needed) {
    if (length < needed) {
      throw damaged(file, "it is cut short at " + length + " of " + needed + " bytes");
    }
  }

  public static WorldException replaced(Path path) {
    return new WorldException(
        Reason.NOT_A_WORLD,
        path
            + " was moved, replaced or deleted while its world was open: close it and open it again");
  }

  public static WorldException io(IOException e) {
    return new WorldException(Reason.IO, describe(e), e);
  }

  static String describe(IOException e) {
    String message = e.getMessage() == null ? e.toString() : e.getMessage();
    return e instanceof AccessDeniedException ? message + ": permission denied" : message;
  }
}
