package dev.talus.internal.town;

import java.util.Arrays;

/**
 * The faces that one probe has met. Each blocks the probe from its {@code low} to its {@code
 * height}.
 */
final class Hits {
  int size;
  float[] height = new float[64];
  double[] low = new double[64];
  int[] shell = new int[64];

  /** What {@link Contacts} needs to find the face again. */
  long[] face = new long[64];

  void add(float atHeight, double fromLow, int inShell, long ofFace) {
    if (size == height.length) {
      grow();
    }
    put(size++, atHeight, fromLow, inShell, ofFace);
  }

  /** Adds a hit in order of height, after any at the same height. */
  void insert(float atHeight, double fromLow, int inShell, long ofFace) {
    add(atHeight, fromLow, inShell, ofFace);
    for (int n = size - 1; n > 0 && height[n - 1] > atHeight; n--) {
      put(n, height[n - 1], low[n - 1], shell[n - 1], face[n - 1]);
      put(n - 1, atHeight, fromLow, inShell, ofFace);
    }
  }

  private void put(int n, float atHeight, double fromLow, int inShell, long ofFace) {
    height[n] = atHeight;
    low[n] = fromLow;
    shell[n] = inShell;
    face[n] = ofFace;
  }

  private void grow() {
    height = Arrays.copyOf(height, 2 * size);
    low = Arrays.copyOf(low, 2 * size);
    shell = Arrays.copyOf(shell, 2 * size);
    face = Arrays.copyOf(face, 2 * size);
  }

  /** The highest hit at or below a limit, or -1. */
  int highestUpTo(double limit) {
    int best = -1;
    for (int n = 0; n < size; n++) {
      if (height[n] <= limit && (best < 0 || height[n] >= height[best])) {
        best = n;
      }
    }
    return best;
  }

  /** The lowest hit at or above a limit, or -1. */
  int lowestFrom(double limit) {
    int best = -1;
    for (int n = 0; n < size; n++) {
      if (height[n] >= limit && (best < 0 || height[n] < height[best])) {
        best = n;
      }
    }
    return best;
  }

  /** The greater of {@code top} and the tops of the hits that block z by more than a tolerance. */
  double topOfBlocks(double z, double tolerance, double top) {
    double highest = top;
    for (int n = 0; n < size; n++) {
      if (low[n] + tolerance < z && z < height[n] - tolerance && height[n] > highest) {
        highest = height[n];
      }
    }
    return highest;
  }
}
