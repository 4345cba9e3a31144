package dev.talus.bench.scene;

import java.util.SplittableRandom;

/** The standard terrain: eight octaves of value noise, with about 170 m of relief. */
public final class Noise {
  private static final int OCTAVES = 8;

  private Noise() {}

  public static float[] terrain(int size) {
    float[] heights = new float[size * size];
    for (int octave = 0; octave < OCTAVES; octave++) {
      addOctave(heights, size, 256 >> octave, 120f / (1 << octave));
    }
    return heights;
  }

  private static void addOctave(float[] heights, int size, int period, float amplitude) {
    int side = size / period + 2;
    SplittableRandom random = new SplittableRandom(period);
    float[] corners = new float[side * side];
    for (int n = 0; n < corners.length; n++) {
      corners[n] = random.nextFloat(amplitude);
    }
    for (int j = 0; j < size; j++) {
      float v = ease((float) (j % period) / period);
      for (int i = 0; i < size; i++) {
        float u = ease((float) (i % period) / period);
        int at = j / period * side + i / period;
        float south = corners[at] * (1 - u) + corners[at + 1] * u;
        float north = corners[at + side] * (1 - u) + corners[at + side + 1] * u;
        heights[j * size + i] += south * (1 - v) + north * v;
      }
    }
  }

  private static float ease(float t) {
    return t * t * (3 - 2 * t);
  }
}
