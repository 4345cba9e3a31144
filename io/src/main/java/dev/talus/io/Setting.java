package dev.talus.io;

/**
 * An option that a refusal or a note may advise. A {@link Wording} says what the reader calls it.
 * Later versions may add more.
 */
public enum Setting {
  /** {@link SqlOptions#withBakedTerrain}. */
  BAKED_TERRAIN("withBakedTerrain"),
  /** {@link ImportOptions#withBigEndian}. */
  BIG_ENDIAN("withBigEndian"),
  /** {@link ExportOptions#withBox} or {@link PictureOptions#withBox}. */
  BOX("withBox"),
  /** {@link ImportOptions#withCell}. */
  CELL("withCell"),
  /** {@link ImportOptions#withCrs}. */
  CRS("withCrs"),
  /** {@link ImportOptions#withEncoding}. */
  ENCODING("withEncoding"),
  /** {@link ExportOptions#withScale}, which takes both a scale and an offset. */
  EXPORT_SCALE("withScale"),
  /** {@link ExportOptions#withFill}. */
  FILL("withFill"),
  /** {@link SqlOptions#withForce}. */
  FORCE("withForce"),
  /** {@link ImportOptions#withFormat} or {@link ExportOptions#withFormat}. */
  FORMAT("withFormat"),
  /** {@link ImportOptions#withHeightUnit}. */
  HEIGHT_UNIT("withHeightUnit"),
  /** {@link ImportOptions#withNorthFirst} or {@link ExportOptions#withNorthFirst}. */
  NORTH_FIRST("withNorthFirst"),
  /** {@link ImportOptions#withOffset}. */
  OFFSET("withOffset"),
  /** {@link ImportOptions#withOrigin}. */
  ORIGIN("withOrigin"),
  /** {@link ExportOptions#withOverwrite}, and the same for meshes and pictures. */
  OVERWRITE("withOverwrite"),
  /** {@link ImportOptions#withRegion}. */
  REGION("withRegion"),
  /** {@link ImportOptions#withResample}. */
  RESAMPLE("withResample"),
  /** {@link ImportOptions#withScale}. */
  SCALE("withScale"),
  /** {@link ImportOptions#withSize}. */
  SIZE("withSize");

  private final String method;

  Setting(String method) {
    this.method = method;
  }

  /** The name of the method that sets it, such as {@code withCell}. */
  public String method() {
    return method;
  }
}
