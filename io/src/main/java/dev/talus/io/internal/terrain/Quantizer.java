package dev.talus.io.internal.terrain;

import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Rounds heights to whole values of a 16-bit format, and keeps count of the error. */
public record Quantizer(TerrainOutput output, Scaling scaling, int least, int greatest) {
  private static final int MAX_UNSIGNED = 65_535;

  /** Values 0 to 65,535: as the user asks, or exact for whole metres, or else as fine as can be. */
  public static Quantizer unsigned(TerrainOutput output) throws IOException {
    TerrainOutput.HeightSummary survey = output.surveyWithoutGaps();
    Scaling scaling = output.encoding.scaling();
    if (scaling == null) {
      scaling = fit(survey);
    } else if (scaling.nearest(survey.min()) < 0 || scaling.nearest(survey.max()) > MAX_UNSIGNED) {
      throw output.rangeRefusal(
          survey,
          "16 bits with %s hold %s to %s m"
              .formatted(
                  Hint.of(Setting.EXPORT_SCALE, scaling.scale(), scaling.offset()),
                  Metres.rounded(scaling.offset()),
                  Metres.rounded(scaling.offset() + scaling.scale() * MAX_UNSIGNED)));
    }
    return new Quantizer(output, scaling, 0, MAX_UNSIGNED);
  }

  private static Scaling fit(TerrainOutput.HeightSummary survey) {
    if (survey.whole() && (double) survey.max() - survey.min() <= MAX_UNSIGNED) {
      return new Scaling(1, survey.min() >= 0 && survey.max() <= MAX_UNSIGNED ? 0 : survey.min());
    }
    // Few digits, since people copy these numbers.
    double offset = round(survey.min(), RoundingMode.FLOOR);
    double scale = round((survey.max() - offset) / MAX_UNSIGNED, RoundingMode.CEILING);
    return new Scaling(scale > 0 ? scale : 1, offset);
  }

  private static double round(double value, RoundingMode mode) {
    return BigDecimal.valueOf(value).round(new MathContext(7, mode)).doubleValue();
  }

  public int of(float height) {
    int level = Math.clamp(scaling.nearest(height), least, greatest);
    output.rounded(height, scaling.apply(level));
    return level;
  }

  public void note() {
    output.note("a height is value x scale + offset, with " + scaling.hint());
    output.noteWorstError();
  }
}
