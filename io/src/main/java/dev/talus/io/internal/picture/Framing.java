package dev.talus.io.internal.picture;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.io.BoundingBox;
import dev.talus.io.PictureOptions;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.stream.Stream;

/** Chooses the part of a world to draw. */
final class Framing {
  /** The room around a sparse world's contents, as a share of their longer side. */
  private static final double MARGIN = 0.1;

  private Framing() {}

  static View view(Snapshot snapshot, PictureOptions options) throws IOException {
    Grid grid = snapshot.grid();
    Rectangle2D all = metres(grid, grid.area());
    BoundingBox box = options.box().orElse(null);
    Rectangle2D part = all;
    if (box != null) {
      part =
          between(
              Math.clamp(box.x0(), all.getMinX(), all.getMaxX()),
              Math.clamp(box.y0(), all.getMinY(), all.getMaxY()),
              Math.clamp(box.x1(), all.getMinX(), all.getMaxX()),
              Math.clamp(box.y1(), all.getMinY(), all.getMaxY()));
    } else if (grid.area().equals(Grid.activeWorlds().area())) {
      part = contents(snapshot, all);
    }
    if (Math.min(part.getWidth(), part.getHeight()) < 1e-9) {
      throw new IOException(
          "the box covers no part of the world, which runs from (%s, %s) to (%s, %s)"
              .formatted(
                  Marks.text(all.getMinX()),
                  Marks.text(all.getMinY()),
                  Marks.text(all.getMaxX()),
                  Marks.text(all.getMaxY())));
    }
    return View.of(part, options.size());
  }

  /** An Active Worlds grid is 656 km wide and nearly empty. */
  private static Rectangle2D contents(Snapshot snapshot, Rectangle2D all) throws IOException {
    Rectangle2D used =
        Stream.concat(
                snapshot.changedSince(Cursor.NONE).patches().stream()
                    .map(Changes.Patch::area)
                    .map(area -> metres(snapshot.grid(), area)),
                snapshot.placements().values().stream().map(Framing::reach))
            .filter(all::intersects)
            .reduce(Rectangle2D::createUnion)
            .orElseThrow(
                () ->
                    new IOException(
                        "nothing is written in this world: choose a part with "
                            + Hint.of(Setting.BOX)));
    double margin = MARGIN * Math.max(used.getWidth(), used.getHeight());
    return all.createIntersection(
        between(
            used.getMinX() - margin,
            used.getMinY() - margin,
            used.getMaxX() + margin,
            used.getMaxY() + margin));
  }

  /** A little wider than its bounds, since those of a lone wall have no area. */
  private static Rectangle2D reach(Placement placed) {
    Box box = placed.bounds();
    double rim = MARGIN * Math.max(box.maxX() - box.minX(), box.maxY() - box.minY());
    return between(box.minX() - rim, box.minY() - rim, box.maxX() + rim, box.maxY() + rim);
  }

  private static Rectangle2D metres(Grid grid, Area samples) {
    return between(
        grid.x(samples.i()),
        grid.y(samples.j()),
        grid.x(samples.i() + samples.columns() - 1),
        grid.y(samples.j() + samples.rows() - 1));
  }

  private static Rectangle2D between(double x0, double y0, double x1, double y1) {
    Rectangle2D rectangle = new Rectangle2D.Double();
    rectangle.setFrameFromDiagonal(x0, y0, x1, y1);
    return rectangle;
  }
}
