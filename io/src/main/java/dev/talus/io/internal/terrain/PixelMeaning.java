package dev.talus.io.internal.terrain;

import dev.talus.io.PixelEncoding;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the pixels of a PNG, a BMP or a TIFF into heights, by all that is known about the file. */
public final class PixelMeaning {
  private final @Nullable PixelEncoding encoding;
  private final NoData marks;
  private final Scaling scaling;

  private PixelMeaning(@Nullable PixelEncoding encoding, NoData marks, Scaling scaling) {
    this.encoding = encoding;
    this.marks = marks;
    this.scaling = scaling;
  }

  /** For samples that are numbers, and not colours. */
  public static PixelMeaning ofNumbers(TerrainInput input, NoData marks, Scaling scaling)
      throws IOException {
    if (input.given().encoding() != null) {
      throw input.refusal("is no 8-bit picture, so leave " + Hint.of(Setting.ENCODING) + " out");
    }
    return new PixelMeaning(null, marks, scaling);
  }

  /** For 8 bits or fewer. A grey map holds plain numbers, as GDAL reads it. */
  public static PixelMeaning ofPicture(
      TerrainInput input,
      MapMetadata metadata,
      @Nullable Georeference position,
      boolean grey,
      ColourSurvey.Scan scan)
      throws IOException {
    NoData marks = new NoData(metadata.noData, false);
    boolean numbers = position != null || !metadata.stored.equals(Scaling.NONE);
    if (grey && numbers && input.given().encoding() == null) {
      return new PixelMeaning(null, marks, metadata.heights(position));
    }
    PixelEncoding encoding = ColourSurvey.choose(input, position != null, grey ? _ -> {} : scan);
    Pixels.note(input, encoding);
    return new PixelMeaning(encoding, marks, Scaling.NONE);
  }

  /** Whether rows go through {@link #ofColours}, and not {@link #ofValues}. */
  public boolean isColours() {
    return encoding != null;
  }

  /** Whether OpenSimulator's rule holds, which also gives a picture its grid. */
  public boolean isLightness() {
    return encoding == PixelEncoding.LIGHTNESS;
  }

  public void ofValues(double[] values, float[] row) {
    marks.apply(values, scaling, row);
  }

  public void ofColours(int[] argb, float[] row) {
    PixelEncoding code = Objects.requireNonNull(encoding);
    for (int c = 0; c < row.length; c++) {
      row[c] = marks.isGrey(argb[c]) ? Float.NaN : Pixels.metres(code, argb[c]);
    }
  }
}
