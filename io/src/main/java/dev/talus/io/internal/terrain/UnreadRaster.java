package dev.talus.io.internal.terrain;

import dev.talus.io.internal.text.FileException;

/** A raster that is sound, but of a kind that is left to GDAL. */
public final class UnreadRaster extends FileException {
  private static final long serialVersionUID = 1;

  private final boolean turned;

  private UnreadRaster(TerrainInput input, String kind, boolean turned) {
    super(input.file() + " " + kind, null);
    this.turned = turned;
  }

  /** The kind goes on from the file's name, as in "has compression LERC". */
  public static UnreadRaster of(TerrainInput input, String kind) {
    return new UnreadRaster(input, kind, false);
  }

  public static UnreadRaster turned(TerrainInput input) {
    return new UnreadRaster(input, "is turned, mirrored or warped against its coordinates", true);
  }

  public boolean isTurned() {
    return turned;
  }
}
