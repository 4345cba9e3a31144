package dev.talus.proptest.platform;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Copies Talus's classes from the class path into a directory, marked as JDK 24's. {@code
 * .ci/platforms} runs them under Wine, for which it can get no later JDK.
 */
final class OlderClasses {
  private static final int VERSION_OFFSET = 6;
  private static final short JDK_24 = 68;

  private OlderClasses() {}

  public static void main(String[] args) throws IOException {
    Path target = Path.of(args[0]);
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.endsWith(".jar")) {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry))) {
          copy(jar.getPath("/"), target);
        }
      } else {
        copy(Path.of(entry), target);
      }
    }
  }

  private static void copy(Path root, Path target) throws IOException {
    if (!Files.isDirectory(root.resolve("dev/talus"))) {
      return;
    }
    try (Stream<Path> files = Files.walk(root.resolve("dev/talus"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        Path copy = target.resolve(root.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.write(
            copy,
            ByteBuffer.wrap(Files.readAllBytes(file)).putShort(VERSION_OFFSET, JDK_24).array());
      }
    }
  }
}
