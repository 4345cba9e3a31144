package dev.talus.io.internal.terrain.catalogue;

import dev.talus.io.Format;
import dev.talus.io.Setting;
import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.terrain.Sidecars;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.TerrainWriter;
import dev.talus.io.internal.terrain.UnreadRaster;
import dev.talus.io.internal.terrain.asc.AscReader;
import dev.talus.io.internal.terrain.asc.AscWriter;
import dev.talus.io.internal.terrain.elevdump.ElevdumpReader;
import dev.talus.io.internal.terrain.elevdump.ElevdumpWriter;
import dev.talus.io.internal.terrain.gdal.GdalRaster;
import dev.talus.io.internal.terrain.image.BmpReader;
import dev.talus.io.internal.terrain.image.PngReader;
import dev.talus.io.internal.terrain.image.PngWriter;
import dev.talus.io.internal.terrain.opensim.OarReader;
import dev.talus.io.internal.terrain.raw.HgtReader;
import dev.talus.io.internal.terrain.raw.RawReader;
import dev.talus.io.internal.terrain.raw.RawWriter;
import dev.talus.io.internal.terrain.raw.TerragenReader;
import dev.talus.io.internal.terrain.raw.TerragenWriter;
import dev.talus.io.internal.terrain.tiff.MaskedReader;
import dev.talus.io.internal.terrain.tiff.TiffReader;
import dev.talus.io.internal.terrain.tiff.TiffWriter;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which format a file has, and which reader and writer go with each. */
public final class Formats {
  /** An export is refused at once if the disk lacks the least that it can take. */
  public record Writing(TerrainWriter writer, int leastBytesPerSample) {}

  private static final String WRITTEN =
      ".r32, .f32, .raw, .r16, .ter, .png, .tif, .asc or .elevdump";

  private Formats() {}

  /** Whether files beside one of this format can say more about its values. */
  public static boolean hasSidecars(Format format) {
    return format == Format.TIFF
        || format == Format.ASC
        || format == Format.PNG
        || format == Format.BMP
        || format == Format.GDAL;
  }

  public static boolean isHeaderless(@Nullable Format format) {
    return format == Format.R32
        || format == Format.R16
        || format == Format.RAW
        || format == Format.HGT;
  }

  private static @Nullable Format bySuffix(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".r32", ".f32" -> Format.R32;
      case ".elevdump", ".txt", "elevdump" -> Format.ELEVDUMP;
      case ".raw" -> Format.RAW;
      case ".ter" -> Format.TER;
      case ".oar" -> Format.OAR;
      case ".r16" -> Format.R16;
      case ".png" -> Format.PNG;
      case ".bmp" -> Format.BMP;
      case ".tif", ".tiff" -> Format.TIFF;
      case ".hgt", ".zip" -> Format.HGT;
      case ".gz" -> name.endsWith(".hgt.gz") ? Format.HGT : null;
      case ".asc" -> Format.ASC;
      case ".dt0", ".dt1", ".dt2", ".xyz", ".bt", ".bil", ".bip", ".bsq", ".flt", ".dem", ".grd" ->
          Format.GDAL;
      default -> null;
    };
  }

  /** A signature beats the name, unless the name says that the first bytes are just heights. */
  public static Format toRead(Path file) throws IOException {
    Format named = bySuffix(file);
    if ((named == null || isHeaderless(named))
        && named != Format.HGT
        && Sidecars.header(file) != null) {
      return Format.GDAL;
    }
    Format format =
        isHeaderless(named)
            ? named
            : switch (Signature.of(file)) {
              case PNG -> Format.PNG;
              case BMP -> Format.BMP;
              case TIFF -> Format.TIFF;
              case TERRAGEN -> Format.TER;
              case ELEVDUMP -> Format.ELEVDUMP;
              case ASC -> Format.ASC;
              case NONE -> named;
            };
    if (format == null) {
      throw new IOException(
          file
              + " shows no known format in its name or its first bytes; if it is r32, raw, r16, ter, oar, png, bmp, tiff, hgt, asc, elevdump or one that gdal reads, say which with "
              + Hint.of(Setting.FORMAT));
    }
    return format;
  }

  public static Format toWrite(Path file) throws IOException {
    Format format = bySuffix(file);
    if (format == null) {
      throw new IOException(
          "%s: the name of an export must end in %s, unless %s is given"
              .formatted(file, WRITTEN, Hint.of(Setting.FORMAT)));
    }
    return format;
  }

  public static TerrainReader reader(Format format, TerrainInput input, TemporaryFiles scratch)
      throws IOException {
    try {
      return ownReader(format, input);
    } catch (UnreadRaster e) {
      return GdalRaster.open(input, scratch, String.valueOf(e.getMessage()));
    }
  }

  private static TerrainReader ownReader(Format format, TerrainInput input) throws IOException {
    return switch (format) {
      case R32 -> RawReader.r32(input);
      case ELEVDUMP -> new ElevdumpReader(input.file());
      case RAW -> RawReader.raw(input);
      case TER -> TerragenReader.open(input);
      case OAR -> new OarReader(input);
      case R16 -> RawReader.r16(input);
      case PNG -> MaskedReader.beside(input, new PngReader(input), true);
      case BMP -> MaskedReader.beside(input, new BmpReader(input), true);
      case TIFF -> TiffReader.open(input);
      case HGT -> new HgtReader(input);
      case ASC -> MaskedReader.beside(input, new AscReader(input), true);
      case GDAL -> throw UnreadRaster.of(input, "is in a format that is left to GDAL");
    };
  }

  public static Writing writing(Format format, Path file) throws IOException {
    return switch (format) {
      case R32 -> new Writing(RawWriter::r32, 4);
      case ELEVDUMP -> new Writing(ElevdumpWriter::write, 0);
      case RAW -> new Writing(RawWriter::linden, 13);
      case TER -> new Writing(TerragenWriter::write, 2);
      case R16 -> new Writing(RawWriter::r16, 2);
      case PNG -> new Writing(PngWriter::write, 0);
      case TIFF -> new Writing(TiffWriter::write, 4);
      case ASC -> new Writing(AscWriter::write, 2);
      case OAR, BMP, HGT, GDAL ->
          throw new IOException(file + ": that format can only be read; export " + WRITTEN);
    };
  }
}
