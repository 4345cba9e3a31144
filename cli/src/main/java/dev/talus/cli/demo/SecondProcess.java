package dev.talus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** The demo's reader: a JVM of its own, with no flags, that says what it sees of each edit. */
final class SecondProcess implements AutoCloseable {
  /** It ends by itself after so long without an edit, should the demo be killed. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Process process;
  private final BufferedReader reports;

  /** Starts a reader that watches the ground at (x, y). */
  SecondProcess(Path world, int x, int y) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                SecondProcess.class.getName(),
                world.toString(),
                Integer.toString(x),
                Integer.toString(y))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    reports = process.inputReader(UTF_8);
  }

  /** Waits for its next line: one when it has opened the world, and one for each edit. */
  String report() throws IOException {
    String line = reports.readLine();
    if (line == null) {
      throw new IOException("the demo's second process ended early");
    }
    return line;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] args) throws InterruptedException {
    int x = Integer.parseInt(args[1]);
    int y = Integer.parseInt(args[2]);
    try (World world = World.openReadOnly(Path.of(args[0]));
        Snapshot first = world.snapshot()) {
      System.out.printf(
          Locale.ROOT,
          "holds revision %d, with %.2f m there%n",
          first.revision(),
          first.height(x, y));
      for (Cursor seen = first.cursor(); world.awaitRevisionAfter(seen, PATIENCE); ) {
        try (Snapshot now = world.snapshot()) {
          Changes changes = now.changedSince(seen);
          System.out.printf(
              Locale.ROOT,
              "sees revision %d: %2d patches changed, %.2f m; revision %d still has %.2f m%n",
              now.revision(),
              changes.patches().size(),
              now.height(x, y),
              first.revision(),
              first.height(x, y));
          seen = changes.cursor();
        }
      }
    }
  }
}
