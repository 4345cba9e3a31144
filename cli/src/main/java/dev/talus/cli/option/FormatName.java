package dev.talus.cli.option;

import dev.talus.io.Format;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A format by its name, its maker or its suffix, in any case. */
public final class FormatName implements ITypeConverter<Format> {
  @Override
  public Format convert(String text) {
    String name = text.strip().replaceFirst("^\\.", "").toUpperCase(Locale.ROOT);
    return switch (name) {
      case "F32" -> Format.R32;
      case "LINDEN" -> Format.RAW;
      case "TERRAGEN" -> Format.TER;
      case "TIF", "GEOTIFF" -> Format.TIFF;
      case "SRTM" -> Format.HGT;
      default ->
          Stream.of(Format.values())
              .filter(format -> format.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new TypeConversionException(
                          "'"
                              + text
                              + "' is not one of "
                              + Arrays.toString(Format.values()).toLowerCase(Locale.ROOT)));
    };
  }
}
