package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Probes, rays, sight lines and walks in a random town, for comparing two snapshots that should
 * answer alike. Each answer is a list of all its outputs, and the first is a placement's id.
 */
final class TownQueries {
  private final RandomTown town;
  private final Volley volley;
  private final Walker walker;
  private final double[] dxs;
  private final double[] dys;

  /** Of each kind of query. */
  final int count;

  TownQueries(RandomTown town) {
    this.town = town;
    count = town.xs.length;
    volley = RayTest.through(town, count);
    walker = town.someWalker();
    dxs = town.random.doubles(count, -3, 3).toArray();
    dys = town.random.doubles(count, -3, 3).toArray();
  }

  /** All kinds, with no filter, and with other names for the ids. */
  List<List<Object>> all(Snapshot now, LongUnaryOperator rename) {
    List<List<Object>> answers = all(now, -1);
    answers.forEach(answer -> answer.set(0, rename.applyAsLong((Long) answer.getFirst())));
    return answers;
  }

  List<List<Object>> all(Snapshot now, int layers) {
    long[] none = new long[count];
    List<List<Object>> answers = new ArrayList<>(rays(now, layers, none));
    answers.addAll(walks(now, layers, none));
    for (Probe.Mode mode : Probe.Mode.values()) {
      answers.addAll(probes(now, town.probe.withMode(mode).withLayers(layers)));
    }
    return answers;
  }

  private List<List<Object>> probes(Snapshot now, Probe probe) {
    float[][] out = new float[4][count];
    int[] materials = new int[count];
    long[] ids = new long[count];
    Footing footing =
        Footing.of(out[0])
            .withNormals(out[1], out[2], out[3])
            .withMaterials(materials)
            .withPlacements(ids);
    now.ground(probe, town.xs, town.ys, town.zs, footing, 0, count);
    float[] plain = new float[count];
    now.ground(probe, town.xs, town.ys, town.zs, plain);
    return each(
        k ->
            Arrays.asList(
                ids[k],
                probe.mode(),
                plain[k],
                out[0][k],
                out[1][k],
                out[2][k],
                out[3][k],
                materials[k]));
  }

  List<List<Object>> rays(Snapshot now, int layers, long[] ignored) {
    Volley v = volley.cast(now, volley.rays().withLayers(layers).withIgnored(ignored));
    return each(
        k ->
            Arrays.asList(
                v.placements[k],
                v.distances[k],
                v.normal(k),
                v.materials[k],
                v.triangles[k],
                v.backFaces[k],
                v.blocked[k]));
  }

  List<List<Object>> walks(Snapshot now, int layers, long[] ignored) {
    double[] xs = town.xs.clone();
    double[] ys = town.ys.clone();
    float[] zs = town.zs.clone();
    Walker.Stop[] stops = new Walker.Stop[count];
    long[] ids = new long[count];
    now.walk(
        walker.withLayers(layers),
        Walker.Bodies.of(xs, ys, zs).withIgnored(ignored).withStops(stops).withObstacles(ids),
        dxs,
        dys);
    return each(k -> Arrays.asList(ids[k], stops[k], xs[k], ys[k], zs[k]));
  }

  /** The places in {@link #all} of the walks that start inside a mover, which pushes them out. */
  int[] pushedWalks(Snapshot now) {
    return IntStream.range(0, count)
        .filter(
            k ->
                Stroll.at(town.xs[k], town.ys[k], town.zs[k]).by(now, walker, 0, 0).stop()
                    == Walker.Stop.WALL)
        .map(k -> count + k)
        .toArray();
  }

  private List<List<Object>> each(IntFunction<List<Object>> answer) {
    return IntStream.range(0, count).mapToObj(answer).toList();
  }

  /** Names only the first answer that differs. */
  static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual).hasSameSizeAs(expected);
    IntStream.range(0, actual.size())
        .filter(k -> !actual.get(k).equals(expected.get(k)))
        .forEach(k -> assertThat(actual.get(k)).as("answer %s", k).isEqualTo(expected.get(k)));
  }
}
