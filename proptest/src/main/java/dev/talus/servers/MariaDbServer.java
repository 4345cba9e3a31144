package dev.talus.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** MariaDB with its default durability, and packets of at most 1 MiB. */
public final class MariaDbServer extends DatabaseServer {
  private static final Optional<Path> INSTALLER = program("mariadb-install-db", Stream.empty());
  private static final Optional<Path> SERVER = program("mariadbd", Stream.of(Path.of("/usr/sbin")));

  private MariaDbServer() throws IOException {}

  public static boolean isInstalled() {
    return INSTALLER.isPresent() && SERVER.isPresent();
  }

  public static DatabaseServer started() throws IOException {
    return new MariaDbServer().install();
  }

  @Override
  List<String> installCommand() throws IOException {
    Files.writeString(
        folder.resolve("init.sql"),
        """
        CREATE USER IF NOT EXISTS '%1$s'@'127.0.0.1' IDENTIFIED BY '%2$s';
        GRANT ALL ON *.* TO '%1$s'@'127.0.0.1';
        """
            .formatted(USER, password));
    return command(INSTALLER.orElseThrow(), "--skip-test-db");
  }

  @Override
  List<String> serverCommand() {
    return command(
        SERVER.orElseThrow(),
        "--bind-address=127.0.0.1",
        "--port=" + port,
        "--socket=" + folder.resolve("socket"),
        "--init-file=" + folder.resolve("init.sql"),
        "--max-allowed-packet=1M");
  }

  private List<String> command(Path program, String... options) {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(program.toString(), "--no-defaults", "--skip-name-resolve"));
    command.add("--datadir=" + folder.resolve("data"));
    // A server that starts deletes all temporary tables in this folder, also those of others.
    command.add("--tmpdir=" + folder);
    command.addAll(isRoot() ? List.of("--user=root") : List.of());
    command.addAll(List.of(options));
    return command;
  }

  @Override
  String address(String database) {
    return "jdbc:mariadb://127.0.0.1:" + port + "/" + database + "?";
  }
}
