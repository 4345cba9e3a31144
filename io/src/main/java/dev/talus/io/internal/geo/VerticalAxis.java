package dev.talus.io.internal.geo;

import java.io.IOException;
import java.util.Optional;

/**
 * What a system of heights says about a map's values.
 *
 * @param unit the metres in one, or NaN if it names none
 * @param down whether they are depths
 */
public record VerticalAxis(double unit, boolean down) {
  public static final VerticalAxis UNSTATED = new VerticalAxis(Double.NaN, false);

  /** Empty for a code that neither the EPSG data here nor GDAL knows. */
  public static Optional<VerticalAxis> ofCode(int code) throws IOException {
    Optional<Wkt> system = Epsg.system(code);
    if (system.isEmpty()) {
      system = SystemLookup.describe("EPSG:" + code, "wkt2").map(Wkt::parse);
    }
    return system.map(VerticalAxis::in);
  }

  static VerticalAxis in(Wkt root) {
    return root.find("VERT(_CS|CS|CRS|ICALCRS)")
        .map(system -> new VerticalAxis(Units.exact(system.unit()), pointsDown(system)))
        .orElse(UNSTATED);
  }

  private static boolean pointsDown(Wkt system) {
    return system.all("AXIS").anyMatch(axis -> axis.text(1).equalsIgnoreCase("down"))
        || system
            .all("PARAMETER")
            .anyMatch(esri -> esri.text(0).equalsIgnoreCase("Direction") && esri.number(1) < 0);
  }

  public boolean isStated() {
    return down || !Double.isNaN(unit);
  }
}
