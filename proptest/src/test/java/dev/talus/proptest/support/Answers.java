package dev.talus.proptest.support;

import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import java.util.Arrays;
import java.util.stream.Stream;

/** The heights, normals and materials of some points, asked for in each of the possible ways. */
public final class Answers {
  public final float[] heights;
  public final float[] nx;
  public final float[] ny;
  public final float[] nz;
  public final int[] materials;

  private Answers(int count) {
    heights = new float[count];
    nx = new float[count];
    ny = new float[count];
    nz = new float[count];
    materials = new int[count];
  }

  public static Answers singly(Snapshot now, double[] xs, double[] ys) {
    Answers a = new Answers(xs.length);
    float[] normal = new float[3];
    for (int k = 0; k < xs.length; k++) {
      a.heights[k] = now.height(xs[k], ys[k]);
      a.materials[k] = now.material(xs[k], ys[k]);
      now.normal(xs[k], ys[k], normal);
      a.nx[k] = normal[0];
      a.ny[k] = normal[1];
      a.nz[k] = normal[2];
    }
    return a;
  }

  public static Answers batched(Snapshot now, double[] xs, double[] ys) {
    Answers a = new Answers(xs.length);
    now.heights(xs, ys, a.heights);
    now.normals(xs, ys, a.nx, a.ny, a.nz);
    now.materials(xs, ys, a.materials);
    return a;
  }

  /** In two calls, so that ranges are tried too. */
  public static Answers batched(Snapshot now, float[] xs, float[] ys, int split) {
    Answers a = new Answers(xs.length);
    for (int[] range : new int[][] {{split, xs.length - split}, {0, split}}) {
      now.heights(xs, ys, a.heights, range[0], range[1]);
      now.normals(xs, ys, a.nx, a.ny, a.nz, range[0], range[1]);
      now.materials(xs, ys, a.materials, range[0], range[1]);
    }
    return a;
  }

  /** From and into packed floats with y up, which have kernels of their own. */
  public static Answers packed(Snapshot now, float[] xs, float[] ys) {
    float[] triples = new float[3 * xs.length];
    for (int k = 0; k < xs.length; k++) {
      triples[3 * k] = xs[k];
      triples[3 * k + 2] = -ys[k];
    }
    Answers a = new Answers(xs.length);
    Vectors view = Vectors.of(triples, 0, 3).yUp();
    now.heights(view, a.heights);
    now.materials(view, a.materials);
    now.normals(view, view);
    for (int k = 0; k < xs.length; k++) {
      a.nx[k] = triples[3 * k];
      a.ny[k] = 0 - triples[3 * k + 2];
      a.nz[k] = triples[3 * k + 1];
    }
    return a;
  }

  public static Answers batched(Snapshot now, Lattice lattice) {
    Answers a = new Answers(lattice.size());
    now.heights(lattice, a.heights);
    now.normals(lattice, a.nx, a.ny, a.nz);
    now.materials(lattice, a.materials);
    return a;
  }

  public int[] bits() {
    return Stream.concat(Stream.of(heights, nx, ny, nz).map(Landscapes::bits), Stream.of(materials))
        .flatMapToInt(Arrays::stream)
        .toArray();
  }
}
