package dev.talus.io.internal.geo;

import dev.talus.io.internal.gdal.GdalPrograms;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Asks GDAL about a coordinate system that the EPSG data here does not settle. */
final class SystemLookup {
  private SystemLookup() {}

  /**
   * The system in one of gdalsrsinfo's forms, or empty without GDAL or an answer.
   *
   * @param system a code, well-known text or an absolute path, so that it is no option or URL
   */
  static Optional<String> describe(String system, String form) throws IOException {
    Optional<GdalPrograms> gdal = GdalPrograms.installed();
    if (gdal.isEmpty()) {
      return Optional.empty();
    }
    GdalPrograms.Outcome outcome = gdal.get().run(List.of("gdalsrsinfo", "-o", form, system));
    return outcome.succeeded() && !outcome.output().contains("ERROR ")
        ? Optional.of(outcome.output())
        : Optional.empty();
  }

  /** The EPSG code of the same system, or 0. GDAL prints its confidence in a doubtful match. */
  static int code(String system) throws IOException {
    return describe(system, "epsg")
        .filter(text -> text.matches("EPSG:\\d{1,6}"))
        .map(text -> Integer.parseInt(text.substring("EPSG:".length())))
        .orElse(0);
  }

  /** PROJ's parameters, or nothing. */
  static String definition(String system) throws IOException {
    return describe(system, "proj4").stream()
        .flatMap(String::lines)
        .filter(line -> line.startsWith("+proj="))
        .findFirst()
        .orElse("");
  }
}
