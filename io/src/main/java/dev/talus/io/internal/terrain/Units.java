package dev.talus.io.internal.terrain;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.Proj4jException;

/** The metres in a map's unit of length, however it is named. NaN stands for an unknown one. */
public final class Units {
  /** The EPSG code of the metre. */
  public static final int METRE = 9001;

  private static final double FOOT = 0.3048;
  private static final double SURVEY_FOOT = 1200.0 / 3937;

  private static final Pattern WKT_UNIT =
      Pattern.compile("(?i)UNIT\\[\"[^\"]*(?:met|foot|feet)[^\"]*\"\\s*,\\s*(\\d+(?:\\.\\d+)?)");
  private static final Pattern ARC_INFO_UNIT = Pattern.compile("(?im)^\\s*Units\\s+(\\S+)");

  private Units() {}

  /** By the text of a {@code .prj} file. */
  static double ofProjectionFile(String text) {
    Matcher wkt = WKT_UNIT.matcher(text);
    // Version 2 of WKT gives the ellipsoid a unit too, before that of the axes.
    if (wkt.find(Math.max(0, text.indexOf("CS[Cartesian")))) {
      return Double.parseDouble(wkt.group(1));
    }
    Matcher arcInfo = ARC_INFO_UNIT.matcher(text);
    String name = arcInfo.find() ? arcInfo.group(1) : "";
    if (name.matches("\\d+(\\.\\d+)?")) {
      return 1 / Double.parseDouble(name);
    }
    return name.equalsIgnoreCase("feet") ? SURVEY_FOOT : ofName(name);
  }

  public static double ofCode(int code) {
    return switch (code) {
      case METRE -> 1;
      case 9002 -> FOOT;
      case 9003 -> SURVEY_FOOT;
      case 9036 -> 1000;
      default -> Double.NaN;
    };
  }

  public static double ofName(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    if (lower.matches(".*(ft|foot|feet).*")) {
      return lower.contains("us") ? SURVEY_FOOT : FOOT;
    }
    return switch (lower.replaceFirst("met(re|er)s?$", "m")) {
      case "m" -> 1;
      case "dm", "decim" -> 0.1;
      case "cm", "centim" -> 0.01;
      case "mm", "millim" -> 0.001;
      case "km", "kilom" -> 1000;
      default -> Double.NaN;
    };
  }

  /** By the EPSG code of a projected system. */
  public static double ofProjection(int code) {
    try {
      // A foot is stated to 15 digits, so its reciprocal's reciprocal is not quite the same.
      double metres =
          1 / new CRSFactory().createFromName("EPSG:" + code).getProjection().getFromMetres();
      return Math.abs(metres - SURVEY_FOOT) < 1e-12 ? SURVEY_FOOT : metres;
    } catch (Proj4jException _) {
      return Double.NaN;
    }
  }

  /** By the EPSG code of a system of heights. The library lists none, and few are in feet. */
  public static double ofVerticalSystem(int code) {
    return switch (code) {
      case 5702, 6360, 8052 -> SURVEY_FOOT;
      case 5754, 6130, 6131, 6132, 8050, 8228 -> FOOT;
      default -> Double.NaN;
    };
  }
}
