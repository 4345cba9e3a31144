package dev.talus.io.internal.geo;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.io.Proj4FileReader;

/** Looks things up in the EPSG Dataset, as Proj4J ships it. */
final class Epsg {
  private static final String SYSTEMS = "proj4/wkt/epsg.properties";
  private static final String UNITS = "proj4/unit_of_measure.csv";
  private static final Pattern NAMED = Pattern.compile("(\\d+)=(?:PROJ|GEOG)CS\\[\"([^\"]*)\"");
  private static final Pattern LENGTH =
      Pattern.compile("(\\d+),([^,]*),length,9001,([\\d.]+),([\\d.]+),");
  private static final Pattern DECORATION = Pattern.compile("^gcs_|19(?=\\d\\d)|[^a-z0-9]");
  private static final Map<Integer, String> DEFINITIONS = new ConcurrentHashMap<>();

  private Epsg() {}

  /** PROJ's parameters for a horizontal system, or nothing. */
  static String definition(int code) {
    return DEFINITIONS.computeIfAbsent(
        code,
        _ -> {
          try {
            String[] parameters = new Proj4FileReader().getParameters("EPSG:" + code);
            return parameters == null ? "" : String.join(" ", parameters);
          } catch (Proj4jException _) {
            return "";
          }
        });
  }

  static Optional<Wkt> system(int code) {
    String key = code + "=";
    return first(SYSTEMS, line -> line.startsWith(key))
        .map(line -> Wkt.parse(line.substring(key.length())));
  }

  /** The code of a name, or 0. Esri's WGS_1984_UTM_Zone_33N is WGS 84 / UTM zone 33N. */
  static int codeOf(String name) {
    String wanted = plain(name);
    return first(
            SYSTEMS,
            line -> {
              Matcher named = NAMED.matcher(line);
              // A system with heights has the same name as the one without.
              return named.lookingAt()
                  && plain(named.group(2)).equals(wanted)
                  && !line.contains(", UP]");
            })
        .map(line -> Integer.parseInt(line.substring(0, line.indexOf('='))))
        .orElse(0);
  }

  private static String plain(String name) {
    return DECORATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /** The metres in a unit of length, by its code or its name, or NaN. */
  static double metresIn(String unit) {
    Matcher length = LENGTH.matcher("");
    return first(
            UNITS,
            line ->
                length.reset(line).lookingAt()
                    && (length.group(1).equals(unit) || length.group(2).equalsIgnoreCase(unit)))
        .map(_ -> Double.parseDouble(length.group(3)) / Double.parseDouble(length.group(4)))
        .orElse(Double.NaN);
  }

  private static Optional<String> first(String resource, Predicate<String> wanted) {
    InputStream in =
        Objects.requireNonNull(
            CRSFactory.class.getClassLoader().getResourceAsStream(resource),
            "proj4j-epsg is not on the class path");
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(in, StandardCharsets.ISO_8859_1))) {
      return lines.lines().filter(wanted).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
