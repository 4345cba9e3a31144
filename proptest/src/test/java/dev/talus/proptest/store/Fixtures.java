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
    unpack("format-" + format, directory);
  }

  /** The world of format 1, after Talus 0.1.0 has edited it twice more. */
  public static void unpackLaterFormatOne(Path directory) throws IOException {
    unpack("format-1-later", directory);
  }

  private static void unpack(String name, Path directory) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Fixtures.class.getResourceAsStream("/worlds/" + name + ".zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Files.copy(zip, directory.resolve(Path.of(entry.getName()).getFileName()));
      }
    }
  }
}
