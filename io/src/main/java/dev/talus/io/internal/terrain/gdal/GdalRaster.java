package dev.talus.io.internal.terrain.gdal;

import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.gdal.GdalPrograms;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.UnreadRaster;
import dev.talus.io.internal.terrain.tiff.TiffReader;
import dev.talus.io.internal.text.FileException;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Has GDAL write a raster as a plain, north-up TIFF, and reads that. */
public final class GdalRaster {
  private static final List<String> PLAIN_TIFF =
      List.of("-q", "-of", "GTiff", "-co", "BIGTIFF=IF_SAFER", "-co", "INTERLEAVE=PIXEL");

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
