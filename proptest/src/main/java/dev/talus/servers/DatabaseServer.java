package dev.talus.servers;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A server on a free loopback port, whose process and temporary folder end with the JVM. */
public abstract class DatabaseServer {
  static final String USER = "talus";

  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final int MAX_LAUNCHES = 5;

  final Path folder = Files.createTempDirectory("talus-server");
  final int port = freePort();
  final String password = "pw" + UUID.randomUUID();

  private final Path log = folder.resolve("log");
  private @Nullable Process process;
  private int databases;

  DatabaseServer() throws IOException {}

  /** The command that fills the folder. */
  abstract List<String> installCommand() throws IOException;

  abstract List<String> serverCommand();

  /** A URL up to where the login goes. An empty name is one that always exists. */
  abstract String address(String database);

  /** Lets the server free what a killed one would leave outside its folder. */
  void shutDown() throws IOException {}

  final DatabaseServer install() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    run(installCommand());
    start();
    return this;
  }

  /** Starts the server, or starts it again after {@link #kill}, and waits until it answers. */
  public final synchronized void start() throws IOException {
    Instant limit = Instant.now().plus(START_LIMIT);
    for (int launches = 0; ; ) {
      // A server may give up at first because a killed one's processes still hold its memory.
      if ((process == null || !process.isAlive()) && launches++ < MAX_LAUNCHES) {
        process = launch(serverCommand());
      }
      try (Connection _ = DriverManager.getConnection(url(""))) {
        return;
      } catch (SQLException e) {
        if (Instant.now().isAfter(limit) || launches > MAX_LAUNCHES) {
          throw new IOException("the server did not start: " + Files.readString(log), e);
        }
      }
      try {
        Thread.sleep(25);
      } catch (InterruptedException _) {
        throw new InterruptedIOException();
      }
    }
  }

  /** As {@code kill -9} of all its processes. */
  public final synchronized void kill() {
    if (process != null) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
      process = null;
    }
  }

  /** Stops its processes with SIGSTOP, so that connections stay open and nothing answers. */
  public final void freeze() throws IOException {
    signal("-STOP");
  }

  /** Lets a frozen server go on. */
  public final void thaw() throws IOException {
    signal("-CONT");
  }

  /** The parent comes first, so that it starts no child meanwhile. A child may just have ended. */
  private synchronized void signal(String name) throws IOException {
    if (process != null) {
      run(List.of("sh", "-c", "kill " + name + " " + process.pid()));
      String children = process.descendants().map(child -> " " + child.pid()).collect(joining());
      if (!children.isEmpty()) {
        launch(List.of("sh", "-c", "kill " + name + children)).onExit().join();
      }
    }
  }

  /** The statement that makes an empty place for tables. */
  String creation(String database) {
    return "CREATE DATABASE " + database;
  }

  /** Makes an empty database, and returns its URL with the login. */
  public final synchronized String newDatabase() throws SQLException {
    String name = "terrain" + ++databases;
    try (Connection connection = DriverManager.getConnection(url(""));
        Statement statement = connection.createStatement()) {
      statement.execute(creation(name));
    }
    return url(name);
  }

  private String url(String database) {
    return address(database) + "user=" + USER + "&password=" + password;
  }

  private void remove() {
    try {
      shutDown();
    } catch (IOException e) {
      System.err.println(e.getMessage());
    }
    kill();
    FileUtils.deleteQuietly(folder.toFile());
  }

  final void run(List<String> command) throws IOException {
    if (launch(command).onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + Files.readString(log));
    }
  }

  private Process launch(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(log.toFile()))
        .start();
  }

  static boolean isRoot() {
    return "root".equals(System.getProperty("user.name"));
  }

  /** Looks on the PATH, and then in folders that are often not on it. */
  static Optional<Path> program(String name, Stream<Path> elsewhere) {
    String path = System.getenv().getOrDefault("PATH", "");
    return Stream.concat(Stream.of(path.split(File.pathSeparator, -1)).map(Path::of), elsewhere)
        .map(directory -> directory.resolve(name).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
