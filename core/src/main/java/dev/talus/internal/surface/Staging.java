package dev.talus.internal.surface;

import dev.talus.internal.batch.Interleaved;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.TripleKernels;

/**
 * Parallel arrays for a run of a view's positions and their answers. The kernels want those, and
 * this way a view goes through the very code that arrays do. Floats stay floats, which are faster.
 */
public final class Staging extends Pool.Item {
  // A run's positions are in the pair of its view's type.
  public final float[] floatXs;
  public final float[] floatYs;
  public final double[] doubleXs;
  public final double[] doubleYs;

  private final float[] triples;

  /** Altitudes, ground levels or the normals' z. */
  public final float[] zs;

  final float[] nx;
  final float[] ny;

  /** For runs of so many positions, which is a number of whole vectors. */
  public Staging(int run) {
    floatXs = new float[run];
    floatYs = new float[run];
    doubleXs = new double[run];
    doubleYs = new double[run];
    triples = new float[3 * run];
    zs = new float[run];
    nx = new float[run];
    ny = new float[run];
  }

  /** Takes x and y of the next positions, and returns how many. */
  public int load(VectorView positions, int from, int to) {
    int count = Math.min(zs.length, to - from);
    if (positions.x.wide) {
      load(positions, from, count, doubleXs, doubleYs);
    } else {
      load(positions, from, count, floatXs, floatYs);
    }
    return count;
  }

  private void load(VectorView positions, int from, int count, float[] east, float[] north) {
    Interleaved vectors = positions.interleaved;
    if (vectors == null) {
      positions.x.read(from, count, east);
      positions.y.read(from, count, north);
    } else if (vectors.packed) {
      vectors.readTriples(from, count, triples);
      TripleKernels kernels = Dispatch.forBatch().triples();
      kernels.split(triples, 0, 1, count, east);
      kernels.split(triples, vectors.north, vectors.sign, count, north);
    } else {
      vectors.read(from, count, east, north);
    }
  }

  private static void load(
      VectorView positions, int from, int count, double[] east, double[] north) {
    if (positions.interleaved == null) {
      positions.x.read(from, count, east);
      positions.y.read(from, count, north);
    } else {
      positions.interleaved.read(from, count, east, north);
    }
  }

  /** Gives a view the normals of a run. */
  void storeNormals(VectorView out, int from, int count) {
    Interleaved vectors = out.interleaved;
    if (vectors != null && vectors.packed) {
      boolean zUp = vectors.north == 1;
      Dispatch.forBatch()
          .triples()
          .join(nx, zUp ? ny : zs, zUp ? zs : ny, vectors.sign, count, triples);
      vectors.writeTriples(triples, from, count);
    } else {
      out.write(nx, ny, zs, from, count);
    }
  }
}
