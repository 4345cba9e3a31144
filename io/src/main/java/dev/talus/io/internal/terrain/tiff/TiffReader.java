package dev.talus.io.internal.terrain.tiff;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the first image of a GeoTIFF, a plain TIFF or OpenSimulator's float TIFF. */
public final class TiffReader implements TerrainReader {
  private final TerrainInput input;
  private final GeoKeys geo;
  private final TiffPixels pixels;
  private final TiffBlocks blocks;
  private final Grid grid;
  private final boolean northFirst;
  private final float absent;

  private TiffReader(TerrainInput input, TiffTags tags) throws IOException {
    this.input = input;
    Grid plain = input.grid(tags.number(TiffTags.WIDTH, 0), tags.number(TiffTags.HEIGHT, 0));
    if (tags.number(TiffTags.ORIENTATION, 1) != 1) {
      throw input.refusal(
          "is stored turned or mirrored (its Orientation tag is not 1): save it upright");
    }
    geo = new GeoKeys(input, tags);
    pixels = new TiffPixels(input, tags, geo);
    blocks = new TiffBlocks(input, tags, plain);
    grid =
        !geo.placed() && (pixels.picture || pixels.openSimFloats)
            ? TerrainInput.openSim(plain)
            : geo.place(plain);
    northFirst = geo.northFirst() && !pixels.openSimFloats;
    absent = pixels.absent(tags);
  }

  public static TerrainReader open(TerrainInput input) throws IOException {
    return input.decode(() -> new TiffReader(input, TiffTags.read(input)));
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public @Nullable String crs() {
    return geo.crs();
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
              input, area, northFirst, row -> decodeRow(cursor, column, next[0]++, row), sink);
        }
      }
    }
  }

  private void decodeRow(TiffBlocks.BlockReader cursor, int across, int y, float[] row)
      throws IOException {
    int block = y / blocks.height * blocks.across + across;
    if (blocks.isSparse(block)) {
      Arrays.fill(row, absent);
      return;
    }
    if (y % blocks.height == 0) {
      cursor.start(block);
    }
    ByteBuffer bytes = cursor.next();
    for (int c = 0; c < row.length; c++) {
      row[c] = pixels.height(bytes, c * blocks.bands * blocks.sampleBytes);
    }
    if ((y + 1) % blocks.height == 0 || y + 1 == grid.rows()) {
      cursor.finish();
    }
  }
}
