package dev.talus.io.internal.geo;

import dev.talus.Edit;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a world lies in a coordinate system: its (x, y) is at (x0 + x × perX, y0 + y × perY) there.
 * A world keeps this in its properties, so their names and forms must not change.
 */
public record Anchor(CoordinateSystem system, double x0, double y0, double perX, double perY) {
  /** Names the system if the world's metres are its own coordinates. */
  private static final String CRS = "crs";

  private static final String MAP_CRS = "map.crs";
  private static final String MAP_WKT = "map.wkt";
  private static final String MAP_TRANSFORM = "map.transform";

  /** For a world whose positions are the system's, in metres. */
  public static Anchor inMetresOf(CoordinateSystem system) {
    return new Anchor(system, 0, 0, 1 / system.unit(), 1 / system.unit());
  }

  /** Empty if the properties name no system, or none that is known. */
  public static Optional<Anchor> stored(Map<String, String> properties) throws IOException {
    String own = properties.get(CRS);
    if (own != null) {
      Optional<CoordinateSystem> system = CoordinateSystem.named(own);
      if (system.isEmpty() && own.matches("(?i)EPSG:\\d{4,5}")) {
        int code = Integer.parseInt(own.substring("EPSG:".length()));
        system = Optional.of(new CoordinateSystem(code, "", "", false, 1));
      }
      return system.filter(found -> !found.geographic()).map(Anchor::inMetresOf);
    }
    String[] words = properties.getOrDefault(MAP_TRANSFORM, "").split(" ", -1);
    if (words.length != 4) {
      return Optional.empty();
    }
    double[] terms =
        Stream.of(words).mapToDouble(word -> Words.number(MAP_TRANSFORM, word)).toArray();
    String wkt = properties.getOrDefault(MAP_WKT, "");
    return CoordinateSystem.named(properties.getOrDefault(MAP_CRS, ""))
        .map(
            found ->
                new CoordinateSystem(
                    found.code(), found.definition(), wkt, found.geographic(), found.unit()))
        .map(system -> new Anchor(system, terms[0], terms[1], terms[2], terms[3]));
  }

  public void store(Edit edit) {
    if (system.code() > 0 && isIdentity()) {
      edit.setProperty(CRS, system.name());
    } else if (system.isDefined()) {
      edit.setProperty(MAP_CRS, system.name());
      edit.setProperty(MAP_TRANSFORM, x0 + " " + y0 + " " + perX + " " + perY);
      if (!system.wkt().isEmpty()) {
        edit.setProperty(MAP_WKT, system.wkt());
      }
    }
  }

  public boolean isIdentity() {
    return !system.geographic() && x0 == 0 && y0 == 0 && perX == 1 && perY == 1;
  }

  public double mapX(double x) {
    return x0 + x * perX;
  }

  public double mapY(double y) {
    return y0 + y * perY;
  }

  public double worldX(double mapX) {
    return (mapX - x0) / perX;
  }

  public double worldY(double mapY) {
    return (mapY - y0) / perY;
  }
}
