package dev.talus.cli.command;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The world, the database and the region that every sql command takes. */
final class SqlTarget {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world's directory.")
  Path world;

  @Option(
      names = "--url",
      paramLabel = "JDBC",
      required = true,
      description = {
        "jdbc:mariadb://HOST/DB, jdbc:mysql://HOST/DB,",
        "jdbc:postgresql://HOST/DB or jdbc:sqlite:FILE"
      })
  private String url = "";

  @Option(
      names = "--region",
      paramLabel = "ID",
      description =
          "The region's id. A world that exists already has its region property as the default.")
  @Nullable String region;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Who logs in. The password is read from " + Databases.PASSWORD_VARIABLE + ".")
  private @Nullable String user;

  @Option(
      names = "--timeout",
      paramLabel = "S",
      description = "Seconds to wait for the database to answer. Default: 30.")
  private double timeout = 30;

  /** Known only so that the complaint about an unknown option does not repeat the password. */
  @Option(names = "--password", hidden = true)
  private @Nullable String password;

  DataSource source(boolean mayCreate) throws IOException {
    if (password != null) {
      throw usage("put the password in the environment variable " + Databases.PASSWORD_VARIABLE);
    }
    return Databases.at(url, user, mayCreate, (int) Math.ceil(timeout));
  }

  /** The interval is in seconds, or null for the default. */
  SqlOptions options(@Nullable Double interval) {
    try {
      SqlOptions options = SqlOptions.defaults().withTimeout(duration(timeout));
      return interval == null ? options : options.withInterval(duration(interval));
    } catch (IllegalArgumentException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  /** For a world that does not exist yet. */
  SqlRegion namedRegion() throws IOException {
    if (region == null) {
      throw usage("Missing required option: '--region=ID'");
    }
    return SqlRegion.of(source(false), region);
  }

  SqlRegion regionOf(World open, boolean mayCreate) throws IOException {
    try (Snapshot now = open.snapshot()) {
      String id = region != null ? region : now.properties().get("region");
      if (id == null) {
        throw usage("the world has no region property, so --region is needed");
      }
      return SqlRegion.of(source(mayCreate), id);
    }
  }

  ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
