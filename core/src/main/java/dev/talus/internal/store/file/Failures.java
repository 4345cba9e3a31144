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

  public static void requireKnown(int version, int newest, Path file) {
    if (version > newest) {
      throw new WorldException(
          Reason.NEWER_FORMAT,
          "%s has format version %s, and this Talus reads up to %s: use a newer Talus"
              .formatted(file, version, newest));
    }
  }

  /** Something that a snapshot reads was overwritten or deleted, because it seemed unpinned. */
  public static WorldException pinLost(String what) {
    return new WorldException(
        Reason.SNAPSHOT_LOST,
        "%s, because this process lost its pin by opening %s itself:"
                .formatted(what, FileNames.LOCKS)
            + " take a new snapshot, or start Java with "
            + nativeAccessFlag());
  }

  public static String nativeAccessFlag() {
    Module talus = Failures.class.getModule();
    return "--enable-native-access=" + (talus.isNamed() ? talus.getName() : "ALL-UNNAMED");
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
