package dev.talus.io.internal.geo;

import dev.talus.io.HeightUnit;
import java.util.Locale;

/** The metres in a map's unit of length, however it is named. NaN stands for an unknown one. */
public final class Units {
  /** The EPSG code of the metre. */
  public static final int METRE = 9001;

  static final double SURVEY_FOOT = HeightUnit.US_FT.metres();

  private Units() {}

  public static double ofCode(int code) {
    return code == 0
        ? Double.NaN
        : code == METRE ? 1 : exact(Epsg.metresIn(Integer.toString(code)));
  }

  /** By a band's unit, which is free text. */
  public static double ofName(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    double listed = lower.isEmpty() ? Double.NaN : exact(Epsg.metresIn(lower));
    if (!Double.isNaN(listed)) {
      return listed;
    }
    if (lower.matches(".*(ft|foot|feet).*")) {
      return lower.matches(".*(us|survey).*|sft") ? SURVEY_FOOT : HeightUnit.FT.metres();
    }
    return switch (lower.replaceFirst("met(re|er)s?", "m").replaceFirst("[\\s(].*", "")) {
      case "m", "masl" -> 1;
      case "dm", "decim" -> 0.1;
      case "cm", "centim" -> 0.01;
      case "mm", "millim" -> 0.001;
      case "km", "kilom" -> 1000;
      default -> Double.NaN;
    };
  }

  /** Files round the survey foot in many ways. */
  static double exact(double metres) {
    return Math.abs(metres - SURVEY_FOOT) < 1e-9 ? SURVEY_FOOT : metres;
  }
}
