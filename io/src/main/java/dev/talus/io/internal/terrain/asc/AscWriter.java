package dev.talus.io.internal.terrain.asc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.io.OutputStream;

/** Writes an Esri ASCII grid, with the fewest digits that give each float back. */
public final class AscWriter {
  private AscWriter() {}

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    output.requireNoOtherUnitsBeside();
    TerrainOutput.HeightSummary survey = output.survey();
    // Readers take all that is near the least float for that mark.
    float noData =
        survey.min() > AscReader.USUAL_NO_DATA
            ? AscReader.USUAL_NO_DATA
            : survey.min() > -NoData.NEARLY_ALL_OF_A_FLOAT ? -Float.MAX_VALUE : Float.NaN;

    Georeference georeference = output.georeference();
    boolean square = georeference.cellX() == georeference.cellY();
    StringBuilder text = new StringBuilder();
    text.append("ncols ").append(output.columns()).append("\nnrows ").append(output.rows());
    text.append("\nxllcorner ").append(Metres.text(georeference.west() - georeference.cellX() / 2));
    text.append("\nyllcorner ")
        .append(Metres.text(georeference.south() - georeference.cellY() / 2));
    text.append(square ? "\ncellsize " : "\ndx ").append(Metres.text(georeference.cellX()));
    text.append(square ? "" : "\ndy " + Metres.text(georeference.cellY()));
    append(text.append("\nNODATA_value "), noData).append('\n');
    output.forEachRow(
        true,
        row -> {
          for (int c = 0; c < row.length; c++) {
            append(text, Float.isNaN(row[c]) ? noData : row[c])
                .append(c + 1 < row.length ? ' ' : '\n');
          }
          out.write(text.toString().getBytes(US_ASCII));
          text.setLength(0);
        });
    output.noteRaster(true, "");
    if (georeference.mayBeDegrees()) {
      output.note(
          "the file names no units, and cells this small pass for degrees: import it with "
              + Hint.both(
                  Hint.of(Setting.CELL, georeference.cellX()),
                  Hint.of(Setting.ORIGIN, georeference.west(), georeference.south())));
    }
    if (!square) {
      output.note(
          "the cells are not square, so the header has dx and dy, which GDAL reads and ArcGIS does not");
    }
  }

  /** Whole numbers go without ".0", except -0.0. */
  private static StringBuilder append(StringBuilder text, float height) {
    int whole = (int) height;
    return Float.compare((float) whole, height) == 0 && whole != Integer.MAX_VALUE
        ? text.append(whole)
        : text.append(height);
  }
}
