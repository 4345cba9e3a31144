package dev.talus.proptest.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.proptest.support.Effort;
import dev.talus.servers.DatabaseServer;
import dev.talus.servers.MariaDbServer;
import dev.talus.servers.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The databases under test. Each server starts at its first use, and serves all tests. */
enum SqlEngine {
  SQLITE,
  MARIADB,
  POSTGRESQL;

  private static final Map<SqlEngine, DatabaseServer> SERVERS = new EnumMap<>(SqlEngine.class);
  private static final List<SqlEngine> INSTALLED =
      Stream.of(values()).filter(SqlEngine::isInstalled).toList();

  private boolean isInstalled() {
    boolean installed =
        switch (this) {
          case SQLITE -> true;
          case MARIADB -> MariaDbServer.isInstalled();
          case POSTGRESQL -> PostgresServer.isInstalled();
        };
    if (!installed) {
      System.out.println("Skipping the tests on " + this + ", whose server is not installed");
    }
    return installed;
  }

  /** Only a campaign has time for the servers. */
  static List<SqlEngine> inThisRun() {
    return List.of(values()).subList(0, Effort.size(1, values().length));
  }

  static List<SqlEngine> installed() {
    if (Boolean.getBoolean("talus.requireServers")) {
      assertThat(INSTALLED).as("the installed databases").containsExactly(values());
    }
    return INSTALLED;
  }

  DatabaseServer server() throws IOException {
    assumeTrue(installed().contains(this), this + " is not installed");
    if (!SERVERS.containsKey(this)) {
      SERVERS.put(this, this == MARIADB ? MariaDbServer.started() : PostgresServer.started());
    }
    return SERVERS.get(this);
  }

  /** An empty database. SQLite's goes in the folder. */
  SqlDatabase newDatabase(Path folder) throws IOException, SQLException {
    if (this == SQLITE) {
      return new SqlDatabase("jdbc:sqlite:" + Files.createTempFile(folder, "terrain", ".db"));
    }
    SqlDatabase database = new SqlDatabase(server().newDatabase());
    if (this == MARIADB) {
      // Only the process is ever killed. The benchmarks share the server's class, and keep its
      // fsyncs.
      database.execute(
          "SET GLOBAL innodb_flush_log_at_trx_commit = 2, GLOBAL innodb_file_per_table = 0");
    }
    return database;
  }
}
