package dev.talus.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteOpenMode;

/** Connects by a JDBC URL, through the drivers that ship with the command. */
final class Databases {
  static final String PASSWORD_VARIABLE = "TALUS_SQL_PASSWORD";

  private static final Pattern SCHEME =
      Pattern.compile("(?i)(?:jdbc:)?(mariadb|mysql|postgresql|postgres|sqlite):(.*)");
  private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("//[^=]*@.*");

  /** It would print a URL that it cannot parse. Loggers that nobody holds forget their level. */
  private static final Logger POSTGRESQL_LOG = Logger.getLogger("org.postgresql");

  private static final int SQLITE_PATIENCE_MS = 60_000;

  private Databases() {}

  /** The URL is never quoted, since it may hold a password. */
  static DataSource at(String url, @Nullable String user, boolean mayCreate, int loginSeconds)
      throws IOException {
    Matcher parts = SCHEME.matcher(url.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "the URL must be jdbc:mariadb://HOST/DATABASE, jdbc:mysql://HOST/DATABASE,"
              + " jdbc:postgresql://HOST/DATABASE or jdbc:sqlite:FILE");
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String rest = parts.group(2);
    if (scheme.equals("sqlite")) {
      boolean isPath = !rest.startsWith("file:") && !rest.contains("?");
      if (isPath && !mayCreate && !Files.exists(Path.of(rest))) {
        throw new NoSuchFileException(rest);
      }
      return sqlite(rest, mayCreate);
    }
    if (LOGIN_BEFORE_HOST.matcher(rest).matches()) {
      throw new IllegalArgumentException(
          "a JDBC URL has no login before its host: use --user and " + PASSWORD_VARIABLE);
    }
    String password = System.getenv(PASSWORD_VARIABLE);
    try {
      DataSource source =
          scheme.startsWith("p") ? postgresql(rest, user, password) : mariadb(rest, user, password);
      // A limit in the URL stands.
      if (!rest.contains("loginTimeout=") && !rest.contains("connectTimeout=")) {
        source.setLoginTimeout(loginSeconds);
      }
      return source;
    } catch (SQLException | RuntimeException _) {
      throw new IllegalArgumentException(
          "the driver cannot read the URL, whose form is jdbc:%s://HOST:PORT/DATABASE?OPTION=VALUE"
              .formatted(scheme));
    }
  }

  private static DataSource postgresql(
      String rest, @Nullable String user, @Nullable String password) {
    POSTGRESQL_LOG.setLevel(Level.OFF);
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl("jdbc:postgresql:" + rest);
    source.setTcpKeepAlive(true);
    if (user != null) {
      source.setUser(user);
    }
    if (password != null) {
      source.setPassword(password);
    }
    return source;
  }

  /** This driver speaks to MySQL as well. */
  private static DataSource mariadb(String rest, @Nullable String user, @Nullable String password)
      throws SQLException {
    MariaDbDataSource source = new MariaDbDataSource();
    source.setUrl("jdbc:mariadb:" + rest);
    if (user != null) {
      source.setUser(user);
    }
    if (password != null) {
      source.setPassword(password);
    }
    return source;
  }

  static DataSource sqliteFile(Path file) {
    return sqlite(file.toUri().toString(), false);
  }

  private static DataSource sqlite(String name, boolean mayCreate) {
    if (name.isBlank() || name.contains(":memory:")) {
      throw new IllegalArgumentException("the URL must name a file, as in jdbc:sqlite:terrain.db");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(SQLITE_PATIENCE_MS);
    // Not read-only: a reader must be able to roll back what a killed writer has left.
    if (!mayCreate) {
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + name);
    return source;
  }
}
