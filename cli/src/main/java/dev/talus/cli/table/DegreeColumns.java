package dev.talus.cli.table;

import dev.talus.cli.console.Numbers;
import dev.talus.io.Geolocation;
import java.util.List;
import java.util.stream.Stream;

/** Turns a batch's longitudes and latitudes into the world's x and y, and adds those as columns. */
final class DegreeColumns {
  private final Layout layout;
  private final Geolocation geolocation;
  private double[][] converted = {};

  /** The layout is the one in metres. */
  DegreeColumns(Layout layout, Geolocation geolocation) {
    this.layout = layout;
    this.geolocation = geolocation;
  }

  List<Table.Added> added() {
    return layout.places().stream()
        .flatMap(place -> Stream.of(place.first(), place.first() + 1))
        .map(
            column ->
                new Table.Added(
                    layout.name(column), k -> Numbers.micrometres(converted[column][k])))
        .toList();
  }

  void convert(double[][] columns, int count) {
    converted = columns;
    for (Layout.Place place : layout.places()) {
      double[] xs = columns[place.first()];
      double[] ys = columns[place.first() + 1];
      for (int k = 0; k < count; k++) {
        Geolocation.Point point = geolocation.toWorld(xs[k], ys[k]);
        xs[k] = point.x();
        ys[k] = point.y();
      }
    }
  }
}
