package dev.talus.io.internal.file;

import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file so that it appears whole or not at all. */
public final class WholeFile {
  /** Produces the file's bytes. */
  public interface Payload {
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  public static void write(Path file, long bytes, boolean overwrite, Payload content)
      throws IOException {
    Path target = file.toAbsolutePath();
    if (Files.exists(file)) {
      if (!Files.isRegularFile(file)) {
        throw new IOException(file + " is not a regular file");
      }
      if (!overwrite && Files.size(file) > 0) {
        throw new IOException(
            file
                + " already exists: choose another name, or give "
                + Hint.of(Setting.OVERWRITE, true));
      }
      target = file.toRealPath();
    }
    Path directory = target.getParent();
    if (directory == null || !Files.isDirectory(directory)) {
      throw new IOException(file + " cannot be written: there is no directory " + directory);
    }
    long free = Files.getFileStore(directory).getUsableSpace();
    if (bytes > free) {
      throw new IOException(
          "%s would take %s bytes, and its disk has %s".formatted(file, bytes, free));
    }
    // Not Files.createTempFile, whose owner-only permissions would pass to the result.
    Path partial = directory.resolve(".talus-" + UUID.randomUUID() + ".partial");
    // Ctrl-C ends the JVM without running the finally below.
    partial.toFile().deleteOnExit();
    try {
      try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
        keepPermissions(target, partial);
        BufferedOutputStream buffered = new BufferedOutputStream(out);
        content.writeTo(buffered);
        buffered.flush();
        out.getFD().sync();
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void keepPermissions(Path replaced, Path partial) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(replaced, PosixFileAttributeView.class);
    if (view != null && Files.exists(replaced)) {
      Files.setPosixFilePermissions(partial, view.readAttributes().permissions());
    }
  }
}
