package dev.talus.io;

/** What the colours of an 8-bit picture mean as heights. */
public enum PixelEncoding {
  /** OpenSimulator's rule: black is 0 and white is 128 m. */
  LIGHTNESS,
  /** Terrarium tiles: red × 256 + green + blue / 256 - 32,768 metres. */
  TERRARIUM,
  /** Mapbox's Terrain-RGB: (red × 65,536 + green × 256 + blue) / 10 - 10,000 metres. */
  MAPBOX
}
