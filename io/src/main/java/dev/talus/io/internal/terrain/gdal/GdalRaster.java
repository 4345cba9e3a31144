package dev.talus.io.internal.terrain.gdal;

import dev.talus.io.HeightUnit;
import dev.talus.io.Setting;
import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.gdal.GdalPrograms;
import dev.talus.io.internal.terrain.Sidecars;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.UnreadRaster;
import dev.talus.io.internal.terrain.tiff.TiffReader;
import dev.talus.io.internal.text.FileException;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import dev.talus.io.internal.text.TextLines;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/** Has GDAL write a raster as a plain, north-up TIFF, and reads that. */
public final class GdalRaster {
  private static final List<String> PLAIN_TIFF =
      List.of("-q", "-of", "GTiff", "-co", "BIGTIFF=IF_SAFER", "-co", "INTERLEAVE=PIXEL");

  private static final int BT_UNIT_AT = 62;

  private GdalRaster() {}

  /**
   * The TIFF stays among the temporary files.
   *
   * @param reason why Talus does not read it itself, as a sentence that starts with the file's name
   */
  public static TerrainReader open(TerrainInput input, TemporaryFiles scratch, String reason)
      throws IOException {
    GdalPrograms gdal =
        GdalPrograms.installed()
            .orElseThrow(
                () ->
                    new FileException(
                        reason + ", and to read it needs " + GdalPrograms.NEEDED, null));
    TerrainInput plain =
        convert(gdal, input, scratch, reason, List.of("gdal_translate", "-strict"));
    requireWhole(input, plain);
    requireKnownBtUnit(input);
    try {
      return TiffReader.open(plain);
    } catch (UnreadRaster e) {
      if (!e.isTurned()) {
        throw e;
      }
    }
    List<String> warp =
        TiffReader.hasColours(plain)
            ? List.of("gdalwarp", "-r", "near", "-dstalpha")
            : List.of("gdalwarp", "-r", "bilinear", "-ot", "Float32", "-dstnodata", "nan");
    input.note("the map was turned against its coordinates, so gdalwarp resampled it north-up");
    return TiffReader.open(convert(gdal, plain, scratch, reason, warp));
  }

  /** GDAL takes the missing end of an ENVI file for zeros. */
  private static void requireWhole(TerrainInput input, TerrainInput plain) throws IOException {
    Path header = Sidecars.header(input.file());
    if (header != null
        && TextLines.head(header).matches("(?s)ENVI(?!.*file compression\\s*=\\s*1).*")
        && Files.size(input.file()) < TiffReader.sampleBytes(plain)
        && !FilenameUtils.getExtension(input.file().toString()).matches("(?i)tiff?|png|bmp")) {
      throw input.refusal(
          "is cut short: it has fewer samples than " + header.getFileName() + " says");
    }
  }

  /** A BT file may have any unit, and GDAL passes on only metres and feet. */
  private static void requireKnownBtUnit(TerrainInput input) throws IOException {
    byte[] head;
    try (InputStream in = input.open()) {
      head = in.readNBytes(BT_UNIT_AT + Float.BYTES);
    }
    if (new String(head, StandardCharsets.ISO_8859_1).startsWith("binterr1.3")
        && !input.given().scaled()) {
      float metres = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getFloat(BT_UNIT_AT);
      if (metres != 0 && metres != 1 && Math.abs(metres - HeightUnit.FT.metres()) > 1e-6) {
        throw input.refusal(
            "has a unit of heights that GDAL does not apply: give "
                + Hint.of(Setting.SCALE, Metres.rounded(metres)));
      }
    }
  }

  private static TerrainInput convert(
      GdalPrograms gdal,
      TerrainInput input,
      TemporaryFiles scratch,
      String reason,
      List<String> program)
      throws IOException {
    Path tiff = scratch.named("map.tif");
    List<String> command = new ArrayList<>(program);
    command.addAll(PLAIN_TIFF);
    GdalPrograms.DRIVERS.forEach(driver -> command.addAll(List.of("-if", driver)));
    command.addAll(List.of(GdalPrograms.argument(input.data()), GdalPrograms.argument(tiff)));
    GdalPrograms.Outcome outcome = gdal.run(command);
    Optional<String> error =
        outcome.output().lines().filter(line -> line.startsWith("ERROR")).findFirst();
    if (!outcome.succeeded() || error.isPresent()) {
      String cause =
          error
              .orElse(outcome.output())
              .replaceFirst("^ERROR \\d+: ", "")
              .replace(GdalPrograms.argument(input.data()), "it");
      throw new FileException(reason + ", and GDAL cannot read it: " + Words.quote(cause), null);
    }
    return input.withData(tiff);
  }
}
