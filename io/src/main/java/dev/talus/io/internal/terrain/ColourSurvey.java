package dev.talus.io.internal.terrain;

import dev.talus.io.PixelEncoding;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;

/**
 * Tells from a picture's colours whether they code heights. Earth's heights confine red to a narrow
 * range in either code, and in Terrarium's, red changes only when green runs over.
 */
public final class ColourSurvey {
  /** Lossy compression leaves this much colour in a grey picture. */
  private static final int MOST_TINT = 8;

  /** Red at -11,000 m and at 9,000 m. */
  private static final int LEAST_TERRARIUM = 85;

  private static final int MOST_TERRARIUM = 163;

  /** Red is 1 or 2 from -3,446 m to 9,660 m. */
  private static final int MOST_MAPBOX = 2;

  /** Gives the survey every row of a picture. */
  public interface Scan {
    void over(ColourSurvey survey) throws IOException;
  }

  private long pixels;
  private long coloured;
  private long likeTerrarium;
  private long likeMapbox;
  private long deepMapbox;
  private long redSteps;
  private long carries;

  private ColourSurvey() {}

  /**
   * The user's encoding, or else the picture's.
   *
   * @param placed whether it is a map, whose colours are then more likely a photograph's
   */
  public static PixelEncoding choose(TerrainInput input, boolean placed, Scan scan)
      throws IOException {
    PixelEncoding encoding = input.given().encoding();
    if (encoding == null) {
      ColourSurvey survey = new ColourSurvey();
      input.check(() -> scan.over(survey));
      encoding = survey.verdict(input, placed);
    }
    return encoding;
  }

  public void add(int[] row) {
    int before = 0;
    for (int argb : row) {
      if (!Pixels.isBlank(argb)) {
        count(argb, before);
      }
      before = argb;
    }
  }

  private void count(int argb, int before) {
    int red = argb >> 16 & 0xff;
    int green = argb >> 8 & 0xff;
    pixels++;
    coloured +=
        Math.max(Math.abs(red - green), Math.abs(green - (argb & 0xff))) > MOST_TINT ? 1 : 0;
    likeTerrarium += red >= LEAST_TERRARIUM && red <= MOST_TERRARIUM ? 1 : 0;
    likeMapbox += red > 0 && red <= MOST_MAPBOX ? 1 : 0;
    deepMapbox += red == 0 ? 1 : 0;
    int step = red - (before >> 16 & 0xff);
    if (step != 0 && !Pixels.isBlank(before)) {
      redSteps++;
      carries += Integer.signum(step) * (green - (before >> 8 & 0xff)) < -4 * MOST_TINT ? 1 : 0;
    }
  }

  private PixelEncoding verdict(TerrainInput input, boolean placed) throws IOException {
    if (coloured == 0) {
      return PixelEncoding.LIGHTNESS;
    }
    if (likeMapbox == pixels) {
      return PixelEncoding.MAPBOX;
    }
    if (likeTerrarium == pixels && 4 * carries >= 3 * redSteps) {
      return PixelEncoding.TERRARIUM;
    }
    if (placed || Math.max(likeTerrarium, likeMapbox + deepMapbox) > 0.75 * pixels) {
      throw input.refusal(
          "has colours that may or may not code heights: give %s, %s or %s"
              .formatted(
                  Hint.of(Setting.ENCODING, PixelEncoding.LIGHTNESS),
                  Hint.of(Setting.ENCODING, PixelEncoding.TERRARIUM),
                  Hint.of(Setting.ENCODING, PixelEncoding.MAPBOX)));
    }
    return PixelEncoding.LIGHTNESS;
  }
}
