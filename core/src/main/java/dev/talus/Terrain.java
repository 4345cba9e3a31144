package dev.talus;

import dev.talus.internal.index.TownIndex;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import dev.talus.internal.probe.GroundProbes;
import dev.talus.internal.surface.HeightSource;
import dev.talus.internal.town.Town;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The stored values of a world, and its ground at single points, as a {@link Snapshot} or an {@link
 * Edit} sees them.
 *
 * <p>A rectangle starts at (i, j), and its array holds it row by row: the value of (i + c, j + r)
 * is at {@code r * columns + c}. A rectangle that leaves the grid gives {@link
 * IndexOutOfBoundsException}, an array that is too short {@link IllegalArgumentException}, and a
 * damaged page {@link WorldException}.
 */
public abstract sealed class Terrain permits Snapshot, Edit {
  private final Grid grid;

  Terrain(Grid grid) {
    this.grid = grid;
  }

  abstract PageSource pages();

  abstract void ensureOpen();

  abstract HeightSource heightSource();

  abstract Town town();

  abstract TownIndex townIndex();

  /** The world's grid. */
  public final Grid grid() {
    return grid;
  }

  /**
   * The world's text properties, such as a region id, sorted by name. The map cannot be changed.
   */
  public abstract SortedMap<String, String> properties();

  /** The height of one sample in metres, or NaN for no data. Holes do not affect it. */
  public final float sample(int i, int j) {
    float[] height = new float[1];
    getHeights(i, j, 1, 1, height);
    return height[0];
  }

  /** Copies the heights of a rectangle of samples, in metres and bit for bit; NaN is no data. */
  public final void getHeights(int i, int j, int columns, int rows, float[] out) {
    samples(i, j, columns, rows).heldBy(out.length).readHeights(pages(), out);
    ensureOpen();
  }

  /** Copies the materials of a rectangle of cells, 0 to 65,535. A hole keeps its material. */
  public final void getMaterials(int i, int j, int columns, int rows, int[] out) {
    cells(i, j, columns, rows).heldBy(out.length).readMaterials(pages(), out);
    ensureOpen();
  }

  /** Says which cells of a rectangle are holes. */
  public final void getHoles(int i, int j, int columns, int rows, boolean[] out) {
    cells(i, j, columns, rows).heldBy(out.length).readHoles(pages(), out);
    ensureOpen();
  }

  /**
   * All the placements by id, as they are now, and a snapshot's movers. The map is a copy that
   * cannot be changed. It reads every mesh.
   */
  public final SortedMap<Long, Placement> placements() {
    ensureOpen();
    return placements(Arrays.stream(town().ids()), _ -> true);
  }

  /**
   * The placement or the mover with an id, or nothing if there is none. It reads only that one's
   * mesh.
   */
  public final Optional<Placement> placement(long id) {
    return Optional.ofNullable(placements(LongStream.of(id), _ -> true).get(id));
  }

  /**
   * The placements and movers that reach into a box, by id: all that have a triangle there, and
   * none whose {@link Placement#bounds} are outside it.
   */
  public final SortedMap<Long, Placement> placementsIn(Box box) {
    ensureOpen();
    return placements(
        Arrays.stream(townIndex().idsNear(box)), placement -> placement.bounds().intersects(box));
  }

  private SortedMap<Long, Placement> placements(LongStream ids, Predicate<Placement> wanted) {
    ensureOpen();
    try {
      Town town = town();
      SortedMap<Long, Placement> placements = new TreeMap<>();
      ids.forEach(
          id ->
              Optional.ofNullable(town.get(id))
                  .map(Placement::new)
                  .filter(wanted)
                  .ifPresent(placement -> placements.put(id, placement)));
      return Collections.unmodifiableSortedMap(placements);
    } finally {
      ensureOpen();
    }
  }

  /**
   * The probe that {@link Edit#setDefaultProbe} stored, or else {@link Probe#primary}.
   *
   * @throws IllegalArgumentException if a {@code probe.} property was set to something else by hand
   */
  public final Probe defaultProbe() {
    return DefaultProbe.read(properties());
  }

  /**
   * The ground level at a position in metres, or NaN for no ground. The first probe that sees a
   * changed town indexes the changes, on the heap.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs a z
   */
  public final float ground(Probe probe, double x, double y) {
    GroundProbes.requireNoZ(probe);
    return ground(probe, x, y, 0);
  }

  /** The same from an altitude z, which only {@link Probe.Mode#NEAR} looks at, as a float. */
  public final float ground(Probe probe, double x, double y, double z) {
    ensureOpen();
    TownIndex town = GroundProbes.seesMeshes(probe) ? townIndex() : TownIndex.EMPTY;
    try {
      return GroundProbes.at(heightSource(), town, probe, x, y, (float) z);
    } finally {
      ensureOpen();
    }
  }

  final Rectangle samples(int i, int j, int columns, int rows) {
    ensureOpen();
    return Rectangle.ofSamples(grid.paged, i, j, columns, rows);
  }

  final Rectangle cells(int i, int j, int columns, int rows) {
    ensureOpen();
    return Rectangle.ofCells(grid.paged, i, j, columns, rows);
  }
}
