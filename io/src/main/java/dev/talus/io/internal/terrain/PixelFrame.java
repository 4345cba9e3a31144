package dev.talus.io.internal.terrain;

import dev.talus.io.internal.text.TextLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The position of the centre of a file's first pixel, and the steps to the next column and row. */
public record PixelFrame(double x, double y, double stepX, double stepY) {
  /** From the six terms of a world file, in its order. */
  public static PixelFrame of(TerrainInput input, double... terms) throws UnreadRaster {
    // Writers leave rounding in the terms that turn a map.
    double noise = 1e-10 * Math.abs(terms[0]);
    if (Math.abs(terms[1]) > noise || Math.abs(terms[2]) > noise || terms[0] < 0) {
      throw UnreadRaster.turned(input);
    }
    return new PixelFrame(terms[4], terms[5], terms[0], terms[3]);
  }

  static PixelFrame ofWorldFile(TerrainInput input, Path file) throws IOException {
    String text = TextLines.head(file);
    if (!text.matches("\\s*([-+]?[\\d.,]+([eE][-+]?\\d+)?(\\s+|$)){6}")) {
      throw input.refusal(
          "has %s beside it, which is not six numbers".formatted(file.getFileName()));
    }
    return of(
        input,
        Stream.of(text.strip().replace(',', '.').split("\\s+"))
            .mapToDouble(Double::parseDouble)
            .toArray());
  }
}
