package dev.talus;

import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.kernel.Positions;
import dev.talus.internal.store.Revision;
import dev.talus.internal.town.Ground;
import dev.talus.internal.town.Levels;
import dev.talus.internal.town.Placed;
import dev.talus.internal.town.TownIndex;
import java.io.IOException;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A {@link Snapshot}'s batches of ground probes. */
abstract sealed class ProbeQueries extends HeightQueries permits RayQueries {
  private final Ground ground;

  ProbeQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
    this.ground = new Ground(surface, this::townIndex);
  }

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground.probe(probe.withoutZ(), Positions.FLOATS, xs, ys, null, offset, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level from each altitude in {@code zs}, which may be the same array as {@code out}.
   */
  public void ground(Probe probe, float[] xs, float[] ys, float[] zs, float[] out) {
    int end =
        begin(
            0,
            same(same(xs.length, ys.length), same(zs.length, out.length)),
            xs.length,
            out.length);
    ground.probe(probe.spec, Positions.FLOATS, xs, ys, zsFor(probe, zs), 0, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level and what is stood on, for a range. Only {@link Probe.Mode#NEAR} needs {@code
   * zs}.
   */
  public void ground(
      Probe probe,
      float[] xs,
      float[] ys,
      float @Nullable [] zs,
      Footing out,
      int offset,
      int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(zs, out));
    ground.probe(
        zs == null ? probe.withoutZ() : probe.spec,
        Positions.FLOATS,
        xs,
        ys,
        zsFor(probe, zs),
        offset,
        end,
        out.outputs.heights,
        out.outputs);
    ensureOpen();
  }

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground.probe(probe.withoutZ(), Positions.DOUBLES, xs, ys, null, offset, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level from each altitude in {@code zs}, which may be the same array as {@code out}.
   */
  public void ground(Probe probe, double[] xs, double[] ys, float[] zs, float[] out) {
    int end =
        begin(
            0,
            same(same(xs.length, ys.length), same(zs.length, out.length)),
            xs.length,
            out.length);
    ground.probe(probe.spec, Positions.DOUBLES, xs, ys, zsFor(probe, zs), 0, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level and what is stood on, for a range. Only {@link Probe.Mode#NEAR} needs {@code
   * zs}.
   */
  public void ground(
      Probe probe,
      double[] xs,
      double[] ys,
      float @Nullable [] zs,
      Footing out,
      int offset,
      int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(zs, out));
    ground.probe(
        zs == null ? probe.withoutZ() : probe.spec,
        Positions.DOUBLES,
        xs,
        ys,
        zsFor(probe, zs),
        offset,
        end,
        out.outputs.heights,
        out.outputs);
    ensureOpen();
  }

  /**
   * Turns heights above the ground into altitudes; NaN where there is no ground.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs an altitude to start
   *     from
   */
  public void altitudes(Probe probe, float[] xs, float[] ys, float[] zs, float[] out) {
    altitudes(
        probe, xs, ys, zs, out, 0, same(same(xs.length, ys.length), same(zs.length, out.length)));
  }

  /** Turns a range of heights above the ground into altitudes. */
  public void altitudes(
      Probe probe, float[] xs, float[] ys, float[] zs, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), Math.min(zs.length, out.length));
    ground.probe(probe.withoutZ(), Positions.FLOATS, xs, ys, zs, offset, end, out, null);
    ensureOpen();
  }

  /**
   * Turns heights above the ground into altitudes; NaN where there is no ground.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs an altitude to start
   *     from
   */
  public void altitudes(Probe probe, double[] xs, double[] ys, float[] zs, float[] out) {
    altitudes(
        probe, xs, ys, zs, out, 0, same(same(xs.length, ys.length), same(zs.length, out.length)));
  }

  /** Turns a range of heights above the ground into altitudes. */
  public void altitudes(
      Probe probe, double[] xs, double[] ys, float[] zs, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), Math.min(zs.length, out.length));
    ground.probe(probe.withoutZ(), Positions.DOUBLES, xs, ys, zs, offset, end, out, null);
    ensureOpen();
  }

  private static int shortest(float @Nullable [] zs, Footing out) {
    return Math.min(out.outputs.length(), zs == null ? Integer.MAX_VALUE : zs.length);
  }

  private static float @Nullable [] zsFor(Probe probe, float @Nullable [] zs) {
    return probe.mode() == Probe.Mode.NEAR ? zs : null;
  }

  @Override
  Levels levels() {
    return ground;
  }

  @Override
  SortedMap<Long, Placed> placed() {
    return WorldException.calling(revision::town).placements();
  }

  @Override
  TownIndex townIndex() {
    // Not through a lambda, which every batch of probes would allocate.
    try {
      return revision.townIndex();
    } catch (IOException e) {
      throw WorldException.of(e);
    }
  }
}
