package dev.talus.recast;

import dev.talus.Box;
import java.util.function.Consumer;

/**
 * The square tiles that cover a region, counted from an origin. Columns run east and rows run
 * south, like Detour's x and z.
 */
record NavTiling(double originX, double originY, NavMeasures measures, Box region) {
  /** One tile's place. */
  record Key(int column, int row) {
    @Override
    public int hashCode() {
      // A record's own hash gives a large region only a few values.
      return column * 0x9E3779B1 + row;
    }
  }

  NavTiling over(Box other) {
    return new NavTiling(originX, originY, measures, other);
  }

  double west(Key key) {
    return originX + key.column * measures.tile;
  }

  double north(Key key) {
    return originY - key.row * measures.tile;
  }

  /** Everything that can matter to a tile. */
  Box surroundings(Key key) {
    double far = measures.tile + measures.margin;
    return Box.of(
        west(key) - measures.margin,
        north(key) - far,
        west(key) + far,
        north(key) + measures.margin);
  }

  /** Everything that can matter to any tile. */
  Box surroundings() {
    Box first = surroundings(new Key(column(region.minX()), row(region.maxY())));
    Box last = surroundings(new Key(column(region.maxX()), row(region.minY())));
    return Box.of(first.minX(), first.maxY(), last.maxX(), last.minY());
  }

  boolean contains(Key key) {
    return key.column >= column(region.minX())
        && key.column <= column(region.maxX())
        && key.row >= row(region.maxY())
        && key.row <= row(region.minY());
  }

  boolean hasSameTilesAs(NavTiling other) {
    return column(region.minX()) == column(other.region.minX())
        && column(region.maxX()) == column(other.region.maxX())
        && row(region.minY()) == row(other.region.minY())
        && row(region.maxY()) == row(other.region.maxY());
  }

  void forEach(Consumer<Key> action) {
    forEachNear(region, action);
  }

  /** Visits the tiles to which something in a box can matter. */
  void forEachNear(Box box, Consumer<Key> action) {
    int firstColumn = column(Math.max(box.minX() - measures.margin, region.minX()));
    int lastColumn = column(Math.min(box.maxX() + measures.margin, region.maxX()));
    int firstRow = row(Math.min(box.maxY() + measures.margin, region.maxY()));
    int lastRow = row(Math.max(box.minY() - measures.margin, region.minY()));
    for (int row = firstRow; row <= lastRow; row++) {
      for (int column = firstColumn; column <= lastColumn; column++) {
        action.accept(new Key(column, row));
      }
    }
  }

  private int column(double x) {
    return (int) Math.floor((x - originX) / measures.tile);
  }

  private int row(double y) {
    return (int) Math.floor((originY - y) / measures.tile);
  }

  float[] toDetour(double x, double y, double z) {
    return new float[] {(float) (x - originX), (float) z, (float) (originY - y)};
  }

  Route.Point toTalus(float[] position) {
    return new Route.Point(originX + position[0], originY - position[2], position[1]);
  }
}
