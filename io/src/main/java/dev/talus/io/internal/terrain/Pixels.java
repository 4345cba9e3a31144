package dev.talus.io.internal.terrain;

import dev.talus.io.PixelEncoding;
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

  /** The height of a colour with its alpha. Coded tiles leave no data transparent or black. */
  public static float metres(PixelEncoding encoding, int argb) {
    int rgb = argb & 0xffffff;
    return switch (encoding) {
      case LIGHTNESS -> metres(lightness(rgb));
      case TERRARIUM -> isBlank(argb) ? Float.NaN : (float) (rgb / 256.0 - 32_768);
      case MAPBOX -> isBlank(argb) ? Float.NaN : (float) ((rgb - 100_000) / 10.0);
    };
  }

  static boolean isBlank(int argb) {
    return argb >>> 24 == 0 || (argb & 0xffffff) == 0 || (argb & 0xffffff) == 0xffffff;
  }

  public static int argb(int alpha, int red, int green, int blue) {
    return alpha << 24 | red << 16 | green << 8 | blue;
  }

  public static void note(TerrainInput input, PixelEncoding encoding) {
    input.note(
        switch (encoding) {
          case LIGHTNESS ->
              "read as OpenSimulator reads a picture: black is 0 and white is 128, north row first";
          case TERRARIUM -> "the colours are read as Terrarium heights";
          case MAPBOX -> "the colours are read as Mapbox Terrain-RGB heights";
        });
  }

  public static void noteSixteenBits(TerrainInput input) {
    if (!input.given().scaled()) {
      input.note(
          "the values, 0 to 65535, are taken as metres; %s and %s change that"
              .formatted(Hint.of(Setting.SCALE), Hint.of(Setting.OFFSET)));
    }
  }
}
