package dev.talus.io.internal.gdal;

import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.text.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs GDAL's programs without a shell. A file can name other files and URLs, and GDAL opens those
 * with any driver that it has. So every driver is switched off but a few that read local rasters.
 */
public final class GdalPrograms {
  /** Goes on from "needs". */
  public static final String NEEDED =
      "GDAL's programs: install the package gdal-bin (Debian, Ubuntu) or gdal (Fedora, Homebrew, conda)";

  public static final List<String> DRIVERS =
      List.of(
          "GTiff", "PNG", "BMP", "AAIGrid", "DTED", "BT", "USGSDEM", "GSAG", "GSBG", "GS7BG",
          "ENVI", "EHdr", "XYZ");

  private static final Pattern DRIVER = Pattern.compile("(?m)^\\s+(\\S.*?) -[\\w ,]*- \\(");
  private static final int MAX_OUTPUT_BYTES = 1 << 20;
  private static boolean lookedFor;
  private static @Nullable GdalPrograms found;

  /** What a program printed, on both of its streams. */
  public record Outcome(boolean succeeded, String output) {}

  private final String skippedDrivers;

  private GdalPrograms(String skippedDrivers) {
    this.skippedDrivers = skippedDrivers;
  }

  /** Empty if they are not on the PATH. */
  public static synchronized Optional<GdalPrograms> installed() throws IOException {
    if (!lookedFor) {
      try {
        Outcome listing = new GdalPrograms("").run(List.of("gdalinfo", "--formats"));
        // GDAL takes a list with commas, since some names have spaces.
        String skipped =
            DRIVER
                .matcher(listing.output)
                .results()
                .map(line -> line.group(1))
                .filter(name -> !DRIVERS.contains(name))
                .collect(Collectors.joining(","));
        found = listing.succeeded && skipped.contains("VRT") ? new GdalPrograms(skipped) : null;
      } catch (InterruptedIOException e) {
        throw e;
      } catch (IOException _) {
        found = null;
      }
      lookedFor = true;
    }
    return Optional.ofNullable(found);
  }

  /** A file's name in a form that GDAL cannot take for an option, a driver's prefix or a URL. */
  public static String argument(Path file) throws IOException {
    String name = file.toAbsolutePath().toString();
    if (name.replace('\\', '/').startsWith("/vsi")) {
      throw new FileException(
          file + " has a name that GDAL takes for a virtual file: move it", null);
    }
    return name;
  }

  /** Waits for the program, and ends it if this thread is interrupted. */
  public Outcome run(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    environment.put("GDAL_SKIP", skippedDrivers);
    environment.remove("OGR_SKIP");
    environment.put("GDAL_DRIVER_PATH", "disable");
    environment.put("GDAL_CACHEMAX", "128");
    environment.put("RAW_CHECK_FILE_SIZE", "YES");
    environment.put("PROJ_NETWORK", "OFF");
    // The only URL that may be opened is one that does not exist.
    environment.put("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
    try (TemporaryFiles scratch = new TemporaryFiles()) {
      Path log = scratch.named("output");
      Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      try {
        process.getOutputStream().close();
        boolean succeeded = process.waitFor() == 0;
        try (InputStream in = Files.newInputStream(log)) {
          return new Outcome(
              succeeded,
              new String(in.readNBytes(MAX_OUTPUT_BYTES), StandardCharsets.UTF_8).strip());
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException(command.getFirst() + " was interrupted");
      } finally {
        process.destroyForcibly();
      }
    }
  }
}
