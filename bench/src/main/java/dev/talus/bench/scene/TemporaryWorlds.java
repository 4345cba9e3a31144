package dev.talus.bench.scene;

import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Worlds that last as long as the JVM. */
public final class TemporaryWorlds {
  private TemporaryWorlds() {}

  public static Path create(Grid grid, Editor<RuntimeException> editor) {
    Path directory = directory();
    World.create(directory, grid, editor).close();
    return directory;
  }

  public static int pageFiles(Path world) {
    return FileUtils.listFiles(world.toFile(), new String[] {"map"}, false).size();
  }

  /** An empty directory. */
  public static Path directory() {
    try {
      Path directory = Files.createTempDirectory("talus-bench");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(directory.toFile())));
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
