package dev.talus.cli;

import static dev.talus.cli.Run.talus;

import dev.talus.viewer.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The refusals. The viewer's browser tests run the command itself. */
class ViewCommandTest {
  @TempDir Path world;

  @Test
  void namesAMissingWorldAndABadOrBusyPort() throws IOException {
    talus("view", world.resolve("none")).failed(1, "none");
    talus("view", world, "--port", 70_000).failed(2, "--port");
    talus("create", world, "--size", 16).succeeded();
    try (Viewer first = Viewer.start(world, 0, false)) {
      int port = first.url().getPort();
      talus("view", world, "--port", port).failed(1, "cannot listen on port " + port);
    }
  }
}
