package dev.talus.io.internal.terrain.tiff;

import dev.talus.Grid;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Sidecars;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A map with no data wherever GDAL's mask is 0. The mask is an image in a TIFF, or a {@code .msk}.
 */
public final class MaskedReader implements TerrainReader {
  private final TerrainReader map;
  private final TerrainInput mask;
  private final TiffBlocks blocks;
  private final int bits;
  private final boolean northFirst;

  MaskedReader(TerrainReader map, TerrainInput mask, TiffTags tags, boolean northFirst)
      throws IOException {
    this.map = map;
    this.mask = mask;
    this.northFirst = northFirst;
    bits = tags.number(TiffTags.BITS, 1);
    if (tags.number(TiffTags.WIDTH, 0) != map.grid().columns()
        || tags.number(TiffTags.HEIGHT, 0) != map.grid().rows()
        || (bits != 1 && bits != Byte.SIZE)) {
      throw mask.refusal("has a mask that does not fit it");
    }
    blocks = new TiffBlocks(mask, tags, map.grid());
  }

  /** The map under its {@code .msk} file, or as it is if it has none. */
  public static TerrainReader beside(TerrainInput input, TerrainReader map, boolean northFirst)
      throws IOException {
    Path file = Sidecars.adding(input.data(), "msk");
    if (file == null) {
      return map;
    }
    TerrainInput mask = input.withData(file);
    return mask.decode(() -> new MaskedReader(map, mask, TiffTags.read(mask), northFirst));
  }

  @Override
  public Grid grid() {
    return map.grid();
  }

  @Override
  public @Nullable Georeference position() {
    return map.position();
  }

  @Override
  public void read(Sink sink) throws IOException {
    BitSet[] hidden = mask.decode(this::hidden);
    map.read(
        (area, heights) -> {
          for (int r = 0; r < area.rows(); r++) {
            BitSet row = hidden[area.j() + r];
            for (int c = 0; c < area.columns(); c++) {
              if (row.get(area.i() + c)) {
                heights[r * area.columns() + c] = Float.NaN;
              }
            }
          }
          sink.heights(area, heights);
        });
  }

  /** South row first. */
  private BitSet[] hidden() throws IOException {
    BitSet[] hidden = new BitSet[grid().rows()];
    Arrays.setAll(hidden, _ -> new BitSet());
    blocks.forEachRowPart(
        (bytes, left, y, columns) -> {
          BitSet row = hidden[northFirst ? hidden.length - 1 - y : y];
          for (int c = 0; c < columns; c++) {
            if (bytes == null
                || (bits == 1 ? bytes.get(c >> 3) & (0x80 >> (c & 7)) : bytes.get(c * blocks.bands))
                    == 0) {
              row.set(left + c);
            }
          }
        });
    return hidden;
  }
}
