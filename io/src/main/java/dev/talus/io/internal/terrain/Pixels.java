package dev.talus.io.internal.terrain;

import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;

/** What the colours of a picture mean as heights. */
public final class Pixels {
  /** OpenSimulator makes white 128 m high. */
  public static final double METRES_A_LEVEL = 128.0 / 255;

  private Pixels() {}

  /** Half way between the brightest and the darkest channel. */
  public static float lightness(int red, int green, int blue) {
    return (Math.max(red, Math.max(green, blue)) + Math.min(red, Math.min(green, blue))) / 2f;
  }

  public static float lightness(int rgb) {
    return lightness((rgb >> 16) & 0xff, (rgb >> 8) & 0xff, rgb & 0xff);
  }

  /** OpenSimulator's height for a lightness from 0 to 255. */
  public static float metres(float lightness) {
    return (float) (lightness * METRES_A_LEVEL);
  }

  public static void noteEightBits(TerrainInput input) {
    input.note(
        "read as OpenSimulator reads a picture: black is 0 and white is 128, north row first");
  }

  public static void noteSixteenBits(TerrainInput input) {
    if (!input.scaled()) {
      input.note(
          "the values, 0 to 65535, are taken as metres; %s and %s change that"
              .formatted(Hint.of(Setting.SCALE), Hint.of(Setting.OFFSET)));
    }
  }
}
