package dev.talus.proptest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A child JVM on the tests' class path, spoken to line by line. It is killed when closed or late.
 */
final class Jvm implements AutoCloseable {
  static final String WRITER_FLAGS =
      "@" + Path.of(System.getProperty("talus.root", "."), "talus.args");

  private final Process process;
  private final BufferedReader out;
  private final Path errors = Files.createTempFile("talus-test", ".err");

  Jvm(List<String> flags, Class<?> main, Object... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    for (Object arg : args) {
      command.add(arg.toString());
    }
    process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    out = process.inputReader(UTF_8);
    CompletableFuture.delayedExecutor(4, TimeUnit.MINUTES).execute(this::kill);
  }

  String line() throws IOException {
    String line = out.readLine();
    assertThat(line).as("a line from the child, whose errors are: %s", errors()).isNotNull();
    return line;
  }

  String ask(String question) throws IOException {
    process.getOutputStream().write((question + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    return line();
  }

  /** What the child had printed and nobody has read, once it has ended. */
  List<String> rest() {
    return out.lines().toList();
  }

  String errors() throws IOException {
    return Files.readString(errors);
  }

  /** Through the handle, which leaves the pipes open for {@link #rest}. */
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  @Override
  public void close() throws IOException {
    kill();
    out.close();
    Files.delete(errors);
  }
}
