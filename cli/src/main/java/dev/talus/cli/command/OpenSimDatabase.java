package dev.talus.cli.command;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.cli.console.ProgressDisplay;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Makes a world from OpenSimulator's own terrain table, on a server or in an OpenSim.db file. */
final class OpenSimDatabase {
  private static final byte[] SQLITE_SIGNATURE = "SQLite format 3\0".getBytes(US_ASCII);

  private OpenSimDatabase() {}

  /** Whether the file is an SQLite database. */
  static boolean recognises(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(SQLITE_SIGNATURE.length), SQLITE_SIGNATURE);
    } catch (IOException _) {
      return false;
    }
  }

  /** Returns the notes. The region may be null if the file has only one. */
  static List<String> importWorld(
      Path file, Path world, @Nullable String region, CommandSpec command) throws IOException {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (!option.longestName().equals("--region")) {
        throw new ParameterException(
            command.commandLine(),
            "an OpenSimulator database takes --region, but not " + option.longestName());
      }
    }
    return migrate(regionIn(Databases.sqliteFile(file), region), world, SqlOptions.defaults())
        .notes();
  }

  static SqlRegion.Result migrate(SqlRegion region, Path world, SqlOptions options)
      throws IOException {
    try (ProgressDisplay bar = new ProgressDisplay("Reading")) {
      return region.migrate(world, options.withProgress(bar));
    }
  }

  static SqlRegion regionIn(DataSource source, @Nullable String id) throws IOException {
    if (id != null) {
      return SqlRegion.of(source, id);
    }
    List<String> ids = SqlRegion.openSimRegions(source);
    if (ids.size() != 1) {
      throw new IOException(
          ids.isEmpty()
              ? "OpenSimulator's terrain table has no region"
              : "choose one of the regions with --region: " + String.join(", ", ids));
    }
    return SqlRegion.of(source, ids.getFirst());
  }
}
