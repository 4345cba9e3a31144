package dev.talus.io.internal.terrain.prepare;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One or more tiles as one map, on the samples of the finest. Where they overlap, later data wins.
 */
public final class Mosaic {
  /** In cells: headers round their corners and their cell sizes. */
  private static final double SLACK = 0.02;

  /** Tiles may lie far apart while the map is small, and otherwise must cover this share of it. */
  private static final double LEAST_COVER = 1.0 / 16;

  private static final long ALWAYS_ALLOWED_SAMPLES = 1L << 28;

  /** A file, and its reader. */
  public record Tile(TerrainInput input, TerrainReader reader) {}

  /**
   * @param area the samples that it covers, counted from the finest tile's first
   * @param toTile null if its samples are the mosaic's
   */
  private record Piece(Tile tile, Area area, @Nullable IndexMap toTile) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final int west;
  private final int south;
  private final Grid grid;
  private final @Nullable Georeference position;

  /** Tiles that do not line up are refused, unless the map is to be resampled anyway. */
  public Mosaic(List<Tile> tiles, boolean mayResample) throws IOException {
    Tile first = tiles.getFirst();
    if (tiles.size() == 1) {
      grid = first.reader.grid();
      position = first.reader.position();
      pieces.add(new Piece(first, Rows.all(grid), null));
      west = 0;
      south = 0;
      return;
    }
    Tile finest = first;
    for (Tile tile : tiles) {
      finest = cellArea(tile) < 0.9 * cellArea(finest) ? tile : finest;
    }
    for (Tile tile : tiles) {
      pieces.add(piece(tile, finest, mayResample));
    }
    west = pieces.stream().mapToInt(piece -> piece.area.i()).min().orElseThrow();
    south = pieces.stream().mapToInt(piece -> piece.area.j()).min().orElseThrow();
    int columns =
        pieces.stream().mapToInt(piece -> piece.area.i() + piece.area.columns()).max().orElseThrow()
            - west;
    int rows =
        pieces.stream().mapToInt(piece -> piece.area.j() + piece.area.rows()).max().orElseThrow()
            - south;
    Size size = new Size(columns, rows);
    double covered =
        pieces.stream()
            .mapToDouble(piece -> (double) piece.area.columns() * piece.area.rows())
            .sum();
    if (size.samples() > Math.max(ALWAYS_ALLOWED_SAMPLES, covered / LEAST_COVER)) {
      throw first.input.refusal(
          "and the other tiles lie too far apart: joined, they would have %s samples"
              .formatted(size));
    }
    grid = first.input.anyGrid(columns, rows);
    Georeference lattice = positionOf(finest);
    position =
        new Georeference(
            lattice.x(west),
            lattice.y(south),
            lattice.cellX(),
            lattice.cellY(),
            size,
            lattice.system());
    first.input.note("joined " + tiles.size() + " tiles");
  }

  private static Georeference positionOf(Tile tile) throws IOException {
    Georeference position = tile.reader.position();
    if (position == null) {
      throw tile.input.refusal(
          "does not say where it lies, so it cannot be joined to other tiles: paste it into a world instead");
    }
    return position;
  }

  private static double cellArea(Tile tile) throws IOException {
    Georeference position = positionOf(tile);
    if (position.system().geographic()) {
      // By their cells on the ground, tiles further north would seem finer.
      return position.cellX() * position.cellY() * 1e10;
    }
    return position.cellX()
        * position.cellY()
        * position.system().unit()
        * position.system().unit();
  }

  private static Piece piece(Tile tile, Tile finest, boolean mayResample) throws IOException {
    Georeference own = positionOf(tile);
    Georeference lattice = positionOf(finest);
    boolean sameSystem = own.system().isSameAs(lattice.system());
    if (!sameSystem && !(own.system().isDefined() && lattice.system().isDefined())) {
      throw tile.input.refusal(
          "and %s are not known to have the same coordinate system: name the missing one with %s"
              .formatted(finest.input.file(), Hint.of(Setting.CRS)));
    }
    IndexMap toLattice = IndexMap.between(own, lattice);
    int columns = own.size().columns();
    int rows = own.size().rows();
    double[] pixels = toLattice.bounds(-0.5, -0.5, columns - 0.5, rows - 0.5);
    if (DoubleStream.of(pixels).anyMatch(index -> Math.abs(index) > 1e8)) {
      throw tile.input.refusal(
          "lies too far from %s to be joined to it".formatted(finest.input.file()));
    }
    int i = (int) Math.ceil(pixels[0]);
    int j = (int) Math.ceil(pixels[1]);
    double[] aligned = {i - 0.5, j - 0.5, i + columns - 0.5, j + rows - 0.5};
    if (sameSystem
        && IntStream.range(0, 4).allMatch(n -> Math.abs(pixels[n] - aligned[n]) < SLACK)) {
      return new Piece(tile, new Area(i, j, columns, rows), null);
    }
    if (!mayResample) {
      throw tile.input.refusal(
          "has samples that do not line up with those of %s: to join them anyway, give %s"
              .formatted(finest.input.file(), Hint.of(Setting.RESAMPLE, "M")));
    }
    Area area =
        new Area(i, j, (int) Math.floor(pixels[2]) - i + 1, (int) Math.floor(pixels[3]) - j + 1);
    return new Piece(tile, area, IndexMap.between(lattice, own));
  }

  /** As {@link TerrainReader#grid}. */
  public Grid grid() {
    return grid;
  }

  public @Nullable Georeference position() {
    return position;
  }

  /** How many samples the files hold. */
  public long samples() {
    return pieces.stream().mapToLong(piece -> piece.tile.reader.samples()).sum();
  }

  /** Whether every tile's samples are the map's, so that {@link #stream} can be used. */
  public boolean linesUp() {
    return pieces.stream().allMatch(piece -> piece.toTile == null);
  }

  /** Hands the tiles on one after the other, with their voids, and nothing for the gaps. */
  public void stream(TerrainReader.Sink sink) throws IOException {
    for (Piece piece : pieces) {
      int i = piece.area.i() - west;
      int j = piece.area.j() - south;
      piece.tile.reader.read(
          (area, heights) ->
              sink.heights(
                  new Area(i + area.i(), j + area.j(), area.columns(), area.rows()), heights));
    }
  }

  /**
   * Reads the tiles, and hands the map on.
   *
   * @param target how to resample it, or null
   * @param progress hears of each batch of samples that was read from a file
   */
  public void read(
      TemporaryFiles scratch,
      boolean fillVoids,
      @Nullable Resampling target,
      LongConsumer progress,
      TerrainReader.Sink sink)
      throws IOException {
    TerrainInput input = pieces.getFirst().tile.input;
    try (ScratchRaster raster = new ScratchRaster(new Size(grid.columns(), grid.rows()), scratch)) {
      long filled = 0;
      List<Area> covered = new ArrayList<>();
      for (Piece piece : pieces) {
        Area area = piece.area;
        if (piece.toTile == null) {
          piece.tile.reader.read(raster.at(area.i() - west, area.j() - south, progress));
          covered.add(new Area(area.i() - west, area.j() - south, area.columns(), area.rows()));
        } else {
          Grid own = piece.tile.reader.grid();
          try (ScratchRaster alone =
              new ScratchRaster(new Size(own.columns(), own.rows()), scratch)) {
            piece.tile.reader.read(alone.at(0, 0, progress));
            filled += fillVoids ? VoidFiller.fill(alone, List.of(Rows.all(own))) : 0;
            Warp.run(alone, piece.toTile, area, raster.at(-west, -south, _ -> {}));
          }
        }
      }
      if (fillVoids) {
        input.note(
            "samples with no data that were filled: "
                + (filled + VoidFiller.fill(raster, covered)));
      }
      if (target == null) {
        int[] next = {0};
        Rows.copy(
            input,
            Rows.all(grid),
            false,
            row -> raster.getRow(0, next[0]++, row, 0, row.length),
            sink);
      } else {
        Warp.run(raster, target.toSource(), Rows.all(target.grid()), sink);
      }
    }
  }
}
