package dev.talus.proptest.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A child JVM on the tests' class path, spoken to line by line. It is killed when closed or late.
 */
public final class Jvm implements AutoCloseable {
  public static final String WRITER_FLAGS =
      "@" + Path.of(System.getProperty("talus.root", "."), "talus.args");

  /** For a child that reads, and lives too briefly to repay an optimizing compiler. */
  public static final List<String> BRIEF_READER =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m");

  public static final List<String> BRIEF_WRITER =
      Stream.concat(BRIEF_READER.stream(), Stream.of(WRITER_FLAGS)).toList();

  private final Process process;
  private final BufferedReader out;
  private final Path errors = Files.createTempFile("talus-test", ".err");

  public Jvm(List<String> flags, Class<?> main, Object... args) throws IOException {
    this(List.of(), flags, main, args);
  }

  /** Runs the JVM through a launcher, such as one that takes away privileges. */
  public Jvm(List<String> launcher, List<String> flags, Class<?> main, Object... args)
      throws IOException {
    List<String> command = new ArrayList<>(launcher);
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

  public String line() throws IOException {
    String line = out.readLine();
    assertThat(line).as("a line from the child, whose errors are: %s", errors()).isNotNull();
    return line;
  }

  public void tell(String order) throws IOException {
    process.getOutputStream().write((order + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  public String ask(String question) throws IOException {
    tell(question);
    return line();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal by name, such as STOP. */
  public void signal(String name) {
    assertThat(succeeds(List.of("sh", "-c", "kill -" + name + " " + process.pid()))).isTrue();
  }

  /** Whether a command exists and exits with 0. */
  public static boolean succeeds(List<String> command) {
    try {
      ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
      return builder.redirectOutput(Redirect.DISCARD).start().onExit().join().exitValue() == 0;
    } catch (IOException _) {
      return false;
    }
  }

  /** What the child had printed and nobody has read, once it has ended. */
  public List<String> rest() {
    return out.lines().toList();
  }

  public String errors() throws IOException {
    return Files.readString(errors);
  }

  /** Through the handle, which leaves the pipes open for {@link #rest}. */
  public void kill() {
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
