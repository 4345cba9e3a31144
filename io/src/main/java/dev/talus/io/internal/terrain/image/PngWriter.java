package dev.talus.io.internal.terrain.image;

import ar.com.hjg.pngj.FilterType;
import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.PngjException;
import dev.talus.io.internal.terrain.Quantizer;
import dev.talus.io.internal.terrain.TerrainOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;

/** Writes a 16-bit grey PNG, with its scale and offset as a text that an import finds again. */
public final class PngWriter {
  /** Higher levels take several times as long, and gain about 2% on terrain. */
  private static final int DEFLATE_LEVEL = 3;

  private PngWriter() {}

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    Quantizer levels = Quantizer.unsigned(output);
    try {
      var png =
          new ar.com.hjg.pngj.PngWriter(
              out, new ImageInfo(output.columns(), output.rows(), Short.SIZE, false, true, false));
      png.setShouldCloseStream(false);
      png.setFilterType(FilterType.FILTER_PAETH);
      png.setCompLevel(DEFLATE_LEVEL);
      png.getMetadata()
          .setText(PngReader.SCALING_KEY, levels.scaling().stored(), true, false)
          .setPriority(true);
      int[] line = new int[output.columns()];
      output.forEachRow(
          true,
          row -> {
            Arrays.setAll(line, c -> levels.of(row[c]));
            png.writeRowInt(line);
          });
      png.end();
    } catch (PngjException e) {
      throw output.refusal(
          String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
    output.noteRaster(true, "cell size, position, ");
    levels.note();
    output.note(
        "OpenSimulator would misread this file, since it takes white for 128 m: export .r32 for it");
  }
}
