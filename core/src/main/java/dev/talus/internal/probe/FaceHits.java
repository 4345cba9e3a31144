package dev.talus.internal.probe;

import dev.talus.internal.kernel.FacePack;
import java.util.Arrays;

/**
 * The faces that one probe has met. Each blocks the probe from a headroom below its {@code bottom}
 * up to its {@code height}.
 */
final class FaceHits {

  /** The shell of a hit that can be part of no solid. */
  static final long NO_SOLID = -1;

  int size;
  float[] height = new float[8 * FacePack.LANES];
  float[] bottom = new float[8 * FacePack.LANES];
  long[] face = new long[8 * FacePack.LANES];

  /** Tells the shells of all placements apart. */
  long[] shell = new long[8 * FacePack.LANES];

  void add(float atHeight, float fromBottom, long ofFace, long inShell) {
    if (size == height.length) {
      grow();
    }
    put(size++, atHeight, fromBottom, ofFace, inShell);
  }

  /** Keeps the order of hits at the same height. */
  void sort() {
    for (int next = 1; next < size; next++) {
      for (int n = next; n > 0 && height[n - 1] > height[n]; n--) {
        float lower = height[n];
        float itsBottom = bottom[n];
        long itsFace = face[n];
        long itsShell = shell[n];
        put(n, height[n - 1], bottom[n - 1], face[n - 1], shell[n - 1]);
        put(n - 1, lower, itsBottom, itsFace, itsShell);
      }
    }
  }

  private void put(int n, float atHeight, float fromBottom, long ofFace, long inShell) {
    height[n] = atHeight;
    bottom[n] = fromBottom;
    face[n] = ofFace;
    shell[n] = inShell;
  }

  private void grow() {
    height = Arrays.copyOf(height, 2 * size);
    bottom = Arrays.copyOf(bottom, 2 * size);
    face = Arrays.copyOf(face, 2 * size);
    shell = Arrays.copyOf(shell, 2 * size);
  }

  void addAll(FaceHits others) {
    for (int n = 0; n < others.size; n++) {
      add(others.height[n], others.bottom[n], others.face[n], others.shell[n]);
    }
  }
}
