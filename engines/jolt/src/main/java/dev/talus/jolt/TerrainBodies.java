package dev.talus.jolt;

import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.ShapeRefC;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.jolt.TileGrid.Tile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A body for each tile that has ground. */
final class TerrainBodies {
  private static final int MAX_TILES = 1 << 16;

  /** Jolt drops a mesh's triangles of under a square millimetre. */
  private static final double MIN_STEP = 0.01;

  private final StaticBodies bodies;
  private final JoltLifter lifter;
  private final JoltOptions options;
  private final Heightfields heightfields;
  private final Map<Tile, Integer> bodyOfTile = new LinkedHashMap<>();
  private final Set<Integer> ids = new HashSet<>();

  private @Nullable TileGrid tiling;

  TerrainBodies(StaticBodies bodies, JoltLifter lifter, JoltOptions options) {
    this.bodies = bodies;
    this.lifter = lifter;
    this.options = options;
    heightfields = new Heightfields(options.tolerance);
  }

  boolean has(int body) {
    return ids.contains(body);
  }

  /** Refuses what Jolt cannot hold, before anything is built. */
  private TileGrid plan(Grid grid, Box region) {
    TileGrid next = new TileGrid(grid, region);
    if (Math.min(Math.abs(grid.stepX()), Math.abs(grid.stepY())) < MIN_STEP) {
      throw new IllegalArgumentException(
          "Jolt needs cells of at least %s m, unlike those of %s".formatted(MIN_STEP, grid));
    }
    if (next.count() > MAX_TILES) {
      throw new IllegalArgumentException(
          ("the terrain has %s tiles of %s x %<s cells, and the limit is %s: choose a part of it"
                  + " with JoltWorld.setRegion")
              .formatted(next.count(), TileGrid.PITCH, MAX_TILES));
    }
    if (next.count() > 0 && !Jolt.isDoublePrecision()) {
      requireNearOrigin(next.column());
    }
    bodies.requireRoom(next.count() - bodyOfTile.size(), "the terrain's tiles");
    return next;
  }

  private void requireNearOrigin(Box box) {
    Origin origin = options.origin;
    double farthest =
        Math.max(
            Math.max(box.maxX() - origin.x(), origin.x() - box.minX()),
            Math.max(box.maxY() - origin.y(), origin.y() - box.minY()));
    if (farthest > Origin.REACH) {
      throw new IllegalArgumentException(
          ("the terrain reaches %s m from the origin, and Jolt in single precision is too coarse"
                  + " past %s m: use JoltOptions.withOrigin(%s, %s, 0), and if that is not enough,"
                  + " JoltWorld.setRegion")
              .formatted(
                  Math.round(farthest),
                  Origin.REACH,
                  Math.round((box.minX() + box.maxX()) / 2),
                  Math.round((box.minY() + box.maxY()) / 2)));
    }
  }

  /** Builds every tile of a region anew. */
  void reload(Snapshot now, Box region) {
    TileGrid next = plan(now.grid(), region);
    if (tiling != null && !tiling.grid.equals(next.grid)) {
      clear();
      bodies.disturb(region);
    }
    adopt(next);
    if (next.count() > 0) {
      bodies.disturb(next.column());
    }
    next.all().forEach(tile -> build(now, next, tile));
  }

  /** Builds the tiles that have changed, and those that are new to the region. */
  void update(Snapshot now, Changes changes, @Nullable Box newRegion) {
    TileGrid before = Objects.requireNonNull(tiling);
    TileGrid next = newRegion == null ? before : plan(now.grid(), newRegion);
    Set<Tile> stale = new LinkedHashSet<>();
    if (newRegion != null) {
      adopt(next);
      next.all().stream().filter(tile -> !before.has(tile)).forEach(stale::add);
      stale.forEach(tile -> bodies.disturb(next.column(next.samples(tile))));
    }
    for (Changes.Patch patch : changes.patches()) {
      List<Tile> tiles = next.over(patch.area());
      if (!tiles.isEmpty() && (patch.heightsChanged() || patch.holesChanged())) {
        stale.addAll(tiles);
        bodies.disturb(next.column(patch.area()));
      }
    }
    stale.forEach(tile -> build(now, next, tile));
  }

  /** What sleeps on a tile that leaves the region is left asleep, or it would fall for ever. */
  private void adopt(TileGrid next) {
    tiling = next;
    bodyOfTile.keySet().stream().filter(tile -> !next.has(tile)).toList().forEach(this::remove);
  }

  private void build(Snapshot now, TileGrid tiles, Tile tile) {
    TileSurface surface = new TileSurface(now, tiles, tile, options.origin);
    try (ShapeRefC shape = shapeOf(surface)) {
      Integer body = bodyOfTile.get(tile);
      if (shape == null) {
        remove(tile);
      } else if (body != null) {
        lifter.liftFrom(body, tiles.column(tiles.samples(tile)), now);
        bodies.reshape(body, shape);
      } else {
        bodies.requireRoom(1, "a tile");
        int added =
            bodies.add(shape, surface.position(), surface.rotation(), options.terrainSettings);
        bodyOfTile.put(tile, added);
        ids.add(added);
      }
    }
  }

  private @Nullable ShapeRefC shapeOf(TileSurface surface) {
    if (surface.isEmpty()) {
      return null;
    }
    ShapeRefC heightfield = heightfields.of(surface);
    return heightfield != null ? heightfield : TileMesh.of(surface);
  }

  private void remove(Tile tile) {
    Integer body = bodyOfTile.remove(tile);
    if (body != null) {
      ids.remove(body);
      bodies.remove(body);
    }
  }

  void clear() {
    List.copyOf(bodyOfTile.keySet()).forEach(this::remove);
  }
}
