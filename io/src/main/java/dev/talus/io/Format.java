package dev.talus.io;

/** The kinds of terrain file. Later versions may add more. */
public enum Format {
  /**
   * {@code .r32} or {@code .f32}: little-endian 32-bit floats in metres, south row first, west to
   * east, with NaN for no data. It takes OpenSimulator's grid.
   */
  R32,
  /**
   * An Active Worlds elevdump of version 1 or 2, known by its first line. A file named {@code
   * .elevdump} or {@code .txt} is written as version 2, from a world with 10 m cells.
   */
  ELEVDUMP,
  /**
   * {@code .raw}: Linden's 13 bytes a sample, north row first, from 0 to 508 m. A file whose length
   * fits 2 bytes a sample is read as {@link #R16}.
   */
  RAW,
  /** {@code .ter}: Terragen's 16-bit heights. Its units are kept, as OpenSimulator keeps them. */
  TER,
  /** {@code .oar}: an OpenSimulator archive of one or more regions. It can only be read. */
  OAR,
  /** {@code .r16}: unsigned little-endian 16-bit values, south row first, west to east. */
  R16,
  /**
   * {@code .png}: up to 8 bits, black is 0 and white 128 m; 16 bits are pixel values. It is written
   * with 16 bits.
   */
  PNG,
  /** {@code .bmp}: black is 0 and white 128 m. It can only be read. */
  BMP,
  /**
   * {@code .tif} or {@code .tiff}: a GeoTIFF, a plain TIFF or OpenSimulator's float TIFF. It is
   * written as a GeoTIFF of floats.
   */
  TIFF,
  /**
   * {@code .hgt}, or a {@code .zip} or {@code .hgt.gz} of one: an SRTM tile. It can only be read.
   */
  HGT,
  /** {@code .asc}: an Esri ASCII grid. GRASS's can be read too. */
  ASC,
  /**
   * A raster that GDAL's programs convert first, if they are installed: DTED, XYZ, BT, USGS DEM,
   * Surfer, or samples that a {@code .hdr} describes. It can only be read.
   */
  GDAL
}
