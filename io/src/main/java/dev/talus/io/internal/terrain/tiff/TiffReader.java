package dev.talus.io.internal.terrain.tiff;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the first image of a GeoTIFF, a plain TIFF or OpenSimulator's float TIFF. */
public final class TiffReader implements TerrainReader {
  private final TerrainInput input;
  private final @Nullable Georeference position;
  private final TiffPixels pixels;
  private final TiffBlocks blocks;
  private final Grid grid;
  private final boolean northFirst;

  private TiffReader(TerrainInput input, TiffTags tags) throws IOException {
    this.input = input;
    Grid plain = input.grid(tags.number(TiffTags.WIDTH, 0), tags.number(TiffTags.HEIGHT, 0));
    if (tags.number(TiffTags.ORIENTATION, 1) != 1) {
      throw input.refusal(
          "is stored turned or mirrored (its Orientation tag is not 1): save it upright");
    }
    blocks = new TiffBlocks(input, tags, plain);
    MapMetadata metadata = new GeoKeys(input, tags).metadata();
    metadata.addSidecars();
    position = metadata.position(plain);
    pixels = new TiffPixels(input, tags, blocks, metadata, position);
    grid = position == null && pixels.isOpenSims() ? TerrainInput.openSim(plain) : plain;
    northFirst = metadata.northFirst() && !pixels.openSimFloats;
  }

  public static TerrainReader open(TerrainInput input) throws IOException {
    return input.decode(
        () -> {
          TiffTags tags = TiffTags.read(input);
          TiffReader map = new TiffReader(input, tags);
          return tags.mask() == null
              ? MaskedReader.beside(input, map, map.northFirst)
              : new MaskedReader(
                  map, input, new TiffTags(tags.mask(), tags.order(), null), map.northFirst);
        });
  }

  /** How many bytes the file's samples take when they are not packed. */
  public static long sampleBytes(TerrainInput input) throws IOException {
    TiffTags tags = input.decode(() -> TiffTags.read(input));
    return (long) tags.number(TiffTags.WIDTH, 0)
        * tags.number(TiffTags.HEIGHT, 0)
        * tags.number(TiffTags.BANDS, 1)
        * tags.number(TiffTags.BITS, 1)
        / Byte.SIZE;
  }

  /** Whether the file has 8-bit colours, which must not be blended in case they code heights. */
  public static boolean hasColours(TerrainInput input) throws IOException {
    TiffTags tags = input.decode(() -> TiffTags.read(input));
    return tags.number(TiffTags.BITS, 1) == Byte.SIZE
        && (tags.number(TiffTags.BANDS, 1) >= 3 || tags.has(TiffTags.PALETTE));
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public @Nullable Georeference position() {
    return position;
  }

  @Override
  public void read(Sink sink) throws IOException {
    // Strips may be one row high, so they are all read as one tile.
    int height = blocks.tiled ? blocks.height : grid.rows();
    try (TiffBlocks.BlockReader cursor = blocks.new BlockReader()) {
      for (int down = 0; down < Math.ceilDiv(grid.rows(), height); down++) {
        int top = down * height;
        int rows = Math.min(height, grid.rows() - top);
        for (int across = 0; across < blocks.across; across++) {
          int left = across * blocks.width;
          Area area =
              new Area(
                  left,
                  northFirst ? grid.rows() - top - rows : top,
                  Math.min(blocks.width, grid.columns() - left),
                  rows);
          int column = across;
          int[] next = {top};
          Rows.copy(
              input,
              area,
              northFirst,
              row -> pixels.decode(cursor.row(column, next[0]++), row),
              sink);
        }
      }
    }
  }
}
