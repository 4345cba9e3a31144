package dev.talus.recast;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshParams;

/**
 * A tiled navigation mesh for one kind of {@link Walker}, which follows a region of a world. It has
 * the terrain and the stored placements on the walker's layers, but no movers.
 *
 * {@snippet :
 * Navigation navigation = Navigation.of(Walker.standard(), Box.of(0, 0, 200, 200));
 * try (Snapshot now = world.snapshot()) {
 *   navigation.update(now);  // in every tick
 * }
 * Route route = navigation.route(10, 10, 21, 150, 80, 21);
 * }
 *
 * <p>It holds no snapshot, and needs no closing. Any number of threads may call {@link #route} at
 * once, but not while one calls {@link #update} or {@link #moveTo}.
 */
public final class Navigation {
  private static final int MAX_TILES = 1 << 18;

  /** Metres from the origin within which Detour's floats are good to a millimetre. */
  private static final int FURTHEST = 8000;

  private final NavMesh mesh;

  /** Of what each tile was last made from. */
  private final Map<NavTiling.Key, Long> fingerprints = new HashMap<>();

  /** The tiles that an edit may have reached. They outlast an update that fails. */
  private final SequencedSet<NavTiling.Key> stale = new LinkedHashSet<>();

  private NavTiling tiling;
  private TownFaces town;
  private Cursor seen = Cursor.NONE;
  private boolean hasMoved = true;

  private Navigation(NavMeasures measures, Box region) {
    double width = region.maxX() - region.minX();
    double length = region.maxY() - region.minY();
    tiling = new NavTiling(region.minX() + width / 2, region.minY() + length / 2, measures, region);
    requireNearOrigin(region);
    // Wherever the region is moved to, it may reach into one more tile each way.
    double tiles =
        Math.floor(width / measures.tile + 2.01) * Math.floor(length / measures.tile + 2.01);
    if (tiles > MAX_TILES) {
      throw new IllegalArgumentException(
          "a region of %s x %s m needs %s tiles, and the most is %s: take less, or larger cells"
              .formatted(width, length, (long) tiles, MAX_TILES));
    }
    town = new TownFaces(tiling);
    NavMeshParams params = new NavMeshParams();
    params.tileWidth = (float) measures.tile;
    params.tileHeight = (float) measures.tile;
    params.maxTiles = (int) tiles;
    params.maxPolys = 1 << 16;
    mesh = new NavMesh(params, TilePolygons.MAX_CORNERS);
  }

  /**
   * A mesh with cells of a quarter of the walker's radius. It is empty until the first {@link
   * #update}.
   *
   * @param region what to cover, in metres. It grows to whole tiles. Floors above its top or below
   *     its bottom are left out.
   * @throws IllegalArgumentException if a side of the region is longer than 16 km, or it needs more
   *     than 262,144 tiles, which are 24 times the radius wide
   */
  public static Navigation of(Walker walker, Box region) {
    return of(walker, region, walker.radius() / 4);
  }

  /**
   * The same with another size of cell, in metres. Cells twice as large take a quarter of the time,
   * but keep further from walls, and may overlook a gap in the ground that is narrower than a cell.
   *
   * @throws IllegalArgumentException also if the size is less than a sixteenth of the walker's
   *     radius, or more than four times the radius
   */
  public static Navigation of(Walker walker, Box region, double cell) {
    double least = walker.radius() / 16;
    double most = walker.radius() * 4;
    if (!(cell >= least && cell <= most)) {
      throw new IllegalArgumentException(
          "a cell for this walker must be from %s to %s m, not %s".formatted(least, most, cell));
    }
    return new Navigation(new NavMeasures(walker, cell), region);
  }

  private void requireNearOrigin(Box region) {
    if (!(region.minX() >= tiling.originX() - FURTHEST
        && region.maxX() <= tiling.originX() + FURTHEST
        && region.minY() >= tiling.originY() - FURTHEST
        && region.maxY() <= tiling.originY() + FURTHEST
        && Double.isFinite(tiling.originX() + tiling.originY()))) {
      throw new IllegalArgumentException(
          "a region must stay within %s m of its first middle, but runs from (%s, %s) to (%s, %s)"
              .formatted(FURTHEST, region.minX(), region.minY(), region.maxX(), region.maxY()));
    }
  }

  /**
   * Moves the region so that its middle is at (x, y). The next {@link #update} drops the tiles that
   * it has left, and builds those that are new.
   *
   * @throws IllegalArgumentException if it would reach over 8 km from its first middle
   */
  public void moveTo(double x, double y) {
    Box old = tiling.region();
    double east = (old.maxX() - old.minX()) / 2;
    double north = (old.maxY() - old.minY()) / 2;
    Box region = new Box(x - east, y - north, old.minZ(), x + east, y + north, old.maxZ());
    requireNearOrigin(region);
    NavTiling moved = tiling.over(region);
    hasMoved |= !moved.hasSameTilesAs(tiling);
    tiling = moved;
  }

  /**
   * Brings the mesh up to a snapshot, on this thread. The first call builds every tile, and later
   * ones only those whose ground or placements differ. The snapshot may be of an earlier revision,
   * or of another world.
   *
   * @return how many tiles it built
   * @throws IllegalStateException if a tile has more than 63 floors above each other, or they are
   *     16,000 times the walker's height apart. That tile is then empty, and the next call goes on
   *     with the rest.
   * @throws IllegalArgumentException if a tile spans over a million samples of the terrain
   */
  public int update(Snapshot now) {
    Cursor cursor = now.cursor();
    if (hasMoved || !cursor.equals(seen)) {
      boolean afresh = !now.descendsFrom(seen);
      if (!afresh) {
        Changes changes = now.changedSince(seen);
        noteTerrain(changes, now.grid());
        noteTown(changes, now);
      }
      if (afresh || hasMoved) {
        noteRegion(now, afresh);
      }
      seen = cursor;
      hasMoved = false;
    }
    int built = 0;
    while (!stale.isEmpty()) {
      built += refresh(now, stale.getFirst()) ? 1 : 0;
    }
    return built;
  }

  private void noteTerrain(Changes changes, Grid grid) {
    for (Changes.Patch patch : changes.patches()) {
      if (patch.heightsChanged() || patch.holesChanged()) {
        Area area = TerrainFaces.withRim(grid, patch.area());
        tiling.forEachNear(
            Box.of(
                grid.x(area.i()),
                grid.y(area.j()),
                grid.x(area.i() + area.columns() - 1),
                grid.y(area.j() + area.rows() - 1)),
            stale::add);
      }
    }
  }

  private void noteTown(Changes changes, Snapshot now) {
    long[] removed = changes.removedAmong(town.ids());
    for (long[] ids : List.of(removed, changes.moved(), changes.placed())) {
      for (long id : ids) {
        stale.addAll(town.remove(id));
        now.placement(id).ifPresent(placement -> stale.addAll(town.add(id, placement)));
      }
    }
  }

  /** Drops the tiles that are outside the region, and notes those that are new, or else all. */
  private void noteRegion(Snapshot now, boolean all) {
    TownFaces faces = new TownFaces(tiling);
    now.placementsIn(tiling.surroundings()).forEach(faces::add);
    town = faces;
    stale.removeIf(key -> !tiling.contains(key));
    for (NavTiling.Key key : List.copyOf(fingerprints.keySet())) {
      if (!tiling.contains(key)) {
        fingerprints.remove(key);
        removeTile(key);
      }
    }
    tiling.forEach(
        key -> {
          if (all || !fingerprints.containsKey(key)) {
            stale.add(key);
          }
        });
  }

  /** Returns whether the tile had to be built. */
  private boolean refresh(Snapshot now, NavTiling.Key key) {
    TileFaces source = TileFaces.read(now, tiling, key, town.in(key));
    Long fingerprint = source.fingerprint();
    if (fingerprint.equals(fingerprints.get(key))) {
      stale.remove(key);
      return false;
    }
    // A failure to read the world leaves the tile stale. One that Recast refuses is left empty.
    TilePolygons open = source.isOpen() ? OpenTile.build(now, tiling, key, source) : null;
    stale.remove(key);
    fingerprints.put(key, fingerprint);
    removeTile(key);
    TilePolygons polygons = open != null ? open : VoxelTile.build(tiling, key, source);
    if (polygons != null) {
      mesh.addTile(polygons.toDetour(tiling.measures(), key), 0, 0);
    }
    return true;
  }

  private void removeTile(NavTiling.Key key) {
    mesh.removeTile(mesh.getTileRefAt(key.column(), key.row(), 0));
  }

  /**
   * The way between two positions of the feet, as the world was at the last {@link #update}. Each
   * end may be a little over the walker's radius beside the mesh, and half its height above or
   * below.
   *
   * @throws IllegalArgumentException if a coordinate is not finite
   * @throws IllegalStateException before the first update
   */
  public Route route(double x, double y, double z, double toX, double toY, double toZ) {
    if (!Double.isFinite(x + y + z + toX + toY + toZ)) {
      throw new IllegalArgumentException(
          "no route runs from (%s, %s, %s) to (%s, %s, %s)".formatted(x, y, z, toX, toY, toZ));
    }
    if (seen.equals(Cursor.NONE)) {
      throw new IllegalStateException("there is no mesh yet: call update first");
    }
    return new RouteSearch(tiling, mesh).between(toDetour(x, y, z), toDetour(toX, toY, toZ));
  }

  /**
   * Detour's mesh, for its other queries and its crowds. It is always the same object, whose tiles
   * {@link #update} replaces. Every polygon has area 1 and flags 1.
   */
  public NavMesh navMesh() {
    return mesh;
  }

  /**
   * A position of Talus's in the coordinates of {@link #navMesh}. They are (x, z, -y), with x and y
   * measured from the middle of the first region.
   */
  public float[] toDetour(double x, double y, double z) {
    return tiling.toDetour(x, y, z);
  }

  /** The reverse of {@link #toDetour}. */
  public Route.Point toTalus(float[] position) {
    return tiling.toTalus(position);
  }
}
