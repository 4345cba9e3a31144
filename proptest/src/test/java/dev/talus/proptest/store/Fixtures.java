package dev.talus.proptest.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The worlds that releases have written. */
public final class Fixtures {
  private Fixtures() {}

  public static void unpack(int format, Path directory) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(
            Fixtures.class.getResourceAsStream("/worlds/format-" + format + ".zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Files.copy(zip, directory.resolve(Path.of(entry.getName()).getFileName()));
      }
    }
  }
}
