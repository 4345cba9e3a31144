package dev.talus.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL, which refuses to run as root and then runs as nobody. */
public final class PostgresServer extends DatabaseServer {
  private static final int NOBODY = 65534;
  private static final Optional<Path> INITDB = program("initdb", debianFolders());

  private final Path programs = INITDB.orElseThrow().toRealPath().resolveSibling("");

  private PostgresServer() throws IOException {}

  public static boolean isInstalled() {
    return INITDB.isPresent();
  }

  public static DatabaseServer started() throws IOException {
    return new PostgresServer().install();
  }

  private static Stream<Path> debianFolders() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return versions == null
        ? Stream.empty()
        : Stream.of(versions).sorted(Comparator.reverseOrder()).map(v -> v.toPath().resolve("bin"));
  }

  @Override
  List<String> installCommand() throws IOException {
    Path secret = Files.writeString(folder.resolve("password"), password);
    if (isRoot()) {
      Files.setAttribute(folder, "unix:uid", NOBODY);
      Files.setAttribute(secret, "unix:uid", NOBODY);
    }
    return command(
        "initdb",
        "--username=" + USER,
        "--pwfile=" + secret,
        // Tests log in thousands of times, and SCRAM is slow by design.
        "--auth=password",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
  }

  @Override
  List<String> serverCommand() {
    // Only the process is ever killed, so waiting for the disk would prove nothing.
    return command("postgres", "-F", "-h", "127.0.0.1", "-p", "" + port, "-k", folder.toString());
  }

  @Override
  void shutDown() throws IOException {
    run(command("pg_ctl", "--mode=immediate", "stop"));
  }

  private List<String> command(String program, String... options) {
    List<String> command = new ArrayList<>();
    if (isRoot()) {
      command.addAll(
          List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    command.addAll(
        List.of(programs.resolve(program).toString(), "-D", folder.resolve("data").toString()));
    command.addAll(List.of(options));
    return command;
  }

  /** A schema costs a row, where a database would cost a copy of some 300 files. */
  @Override
  String creation(String database) {
    return "CREATE SCHEMA " + database;
  }

  @Override
  String address(String database) {
    return "jdbc:postgresql://127.0.0.1:%s/postgres?currentSchema=%s&"
        .formatted(port, database.isEmpty() ? "public" : database);
  }
}
