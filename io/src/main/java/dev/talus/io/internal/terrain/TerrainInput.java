package dev.talus.io.internal.terrain;

import dev.talus.Grid;
import dev.talus.io.HeightUnit;
import dev.talus.io.PixelEncoding;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.text.FileException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file to import, what the user has said about it, and the notes for that user.
 *
 * @param data what holds the samples: the file, or a TIFF that GDAL made of it
 */
public record TerrainInput(Path file, Path data, Given given, List<String> notes) {
  /**
   * The options that bear on reading. Null means that the user did not say.
   *
   * @param scaled whether the user gave a scale
   * @param sized whether the user gave a cell size
   */
  public record Given(
      @Nullable Size size,
      boolean northFirst,
      @Nullable Boolean bigEndian,
      boolean scaled,
      boolean sized,
      @Nullable String region,
      @Nullable PixelEncoding encoding,
      @Nullable HeightUnit heightUnit,
      @Nullable CoordinateSystem crs) {}

  /** A map up to this size may be as flat, and so as well compressed, as it likes. */
  private static final long ALWAYS_PLAUSIBLE_SAMPLES = 16_385L * 16_385;

  private static final int MAX_SAMPLES_PER_BYTE = 64;

  /** A step that reads the file, and touches no world. */
  public interface Decoding<T> {
    T run() throws IOException;
  }

  /** The same, without a result. */
  public interface Validation {
    void run() throws IOException;
  }

  public TerrainInput withData(Path other) {
    return new TerrainInput(file, other, given, notes);
  }

  public boolean isConverted() {
    return !data.equals(file);
  }

  public void note(String text) {
    notes.add(text);
  }

  /** The problem goes on from the file's name, as in "is empty". */
  public IOException refusal(String problem) {
    return new FileException(file + " " + problem, null);
  }

  /** Libraries report bad bytes with all kinds of exception, and none of them names the file. */
  public <T> T decode(Decoding<T> step) throws IOException {
    try {
      return step.run();
    } catch (FileException | FileSystemException | FileNotFoundException e) {
      throw e;
    } catch (EOFException e) {
      throw new FileException(file + " is cut short", e);
    } catch (IOException | RuntimeException e) {
      String detail = Objects.requireNonNullElse(e.getMessage(), "");
      boolean readable =
          !detail.isBlank() && !detail.contains("Exception") && !detail.contains("java.");
      throw new FileException(
          file + " is damaged or cut short" + (readable ? ": " + detail : ""), e);
    }
  }

  public void check(Validation step) throws IOException {
    decode(
        () -> {
          step.run();
          return step;
        });
  }

  public InputStream open() throws IOException {
    return new BufferedInputStream(Files.newInputStream(data), 1 << 16);
  }

  /** A plain grid of the size that the file claims. */
  public Grid anyGrid(long columns, long rows) throws IOException {
    try {
      return Grid.of(
          Math.clamp(columns, 0, Integer.MAX_VALUE), Math.clamp(rows, 0, Integer.MAX_VALUE));
    } catch (IllegalArgumentException e) {
      throw refusal("claims %s x %s samples: %s".formatted(columns, rows, e.getMessage()));
    }
  }

  /** The same, if a file so short can be believed to hold them all. */
  public Grid grid(long columns, long rows) throws IOException {
    Grid grid = anyGrid(columns, rows);
    long bytes = Files.size(data);
    if (columns * rows > Math.max(ALWAYS_PLAUSIBLE_SAMPLES, bytes * MAX_SAMPLES_PER_BYTE)) {
      throw refusal(
          "claims %s x %s samples in %s bytes; past 16385 x 16385, the limit is %s samples a byte"
              .formatted(columns, rows, bytes, MAX_SAMPLES_PER_BYTE));
    }
    return grid;
  }

  /** A grid under OpenSimulator's rules. */
  public static Grid openSim(Grid grid) {
    Grid preset = Grid.openSim(2);
    return grid.withClamp(preset.clamps()).withDefaultHeight(preset.defaultHeight());
  }
}
