package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.index.terrain.PageBounds;
import dev.talus.internal.surface.CellCorners;
import dev.talus.internal.surface.Cells;
import org.jspecify.annotations.Nullable;

/** Finds the nearest point of any surface to a query's origin. */
final class NearestSurface implements ShapeQuery.Collector {
  private static final double TIE = 1e-9;

  /** In metres: the town is searched this far at first, and then ever farther. */
  private static final double FIRST_REACH = 2;

  final Contact best = new Contact();
  boolean found;

  private final Contact trial = new Contact();
  private final CellCorners cell = new CellCorners();
  private TownIndex town = TownIndex.EMPTY;
  private double range;

  void find(
      @Nullable HeightBounds bounds,
      TownIndex in,
      TownSearch search,
      ShapeQuery query,
      double most) {
    town = in;
    found = false;
    range = Math.min(most, ShapeQuery.ENDLESS);
    if (query.isValid() && range >= 0) {
      if (bounds != null) {
        int cells = Math.max(bounds.cells.columns, bounds.cells.rows);
        descend(bounds, query, 0, 0, Integer.SIZE - Integer.numberOfLeadingZeros(cells));
      }
      for (double reach = FIRST_REACH, done = -1; !in.isEmpty() && done < range; reach *= 4) {
        done = Math.min(reach, range);
        query.setSphere(done);
        search.all(in, query, this);
      }
    }
    town = TownIndex.EMPTY;
  }

  /** Searches a square of 2^level cells, and of its quarters the nearest first. */
  private void descend(HeightBounds bounds, ShapeQuery query, int i, int j, int level) {
    Cells cells = bounds.cells;
    int rim = CellCorners.rim(cells);
    if (i >= cells.columns + rim || j >= cells.rows + rim) {
      return;
    }
    double u = cells.u(query.x);
    double v = cells.v(query.y);
    double east = outside(u, i, Math.min(i + (1 << level), cells.columns + rim)) / cells.perX;
    double north = outside(v, j, Math.min(j + (1 << level), cells.rows + rim)) / cells.perY;
    double reach = range + ShapeQuery.MARGIN + range * 1e-12;
    double room = reach * reach - east * east - north * north;
    if (room < 0) {
      return;
    }
    if (level >= HeightBounds.FINEST && level <= HeightBounds.PAGE) {
      int column = Math.min(i, cells.columns - 1);
      int row = Math.min(j, cells.rows - 1);
      PageBounds page = bounds.ofPage(column, row);
      double highest =
          level == HeightBounds.PAGE ? page.highest : bounds.highest(column, row, level);
      double up = outside(query.z, page.lowest, highest);
      if (up * up > room) {
        return;
      }
    }
    if (level == 0) {
      meetCell(cells, query, i, j, Math.sqrt(room));
      return;
    }
    int size = 1 << (level - 1);
    int nearest = (u >= i + size ? 1 : 0) | (v >= j + size ? 2 : 0);
    for (int n = 0; n < 4; n++) {
      int quarter = n ^ nearest;
      descend(bounds, query, i + (quarter & 1) * size, j + (quarter >> 1) * size, level - 1);
    }
  }

  private static double outside(double position, double low, double high) {
    return Math.max(0, Math.max(low - position, position - high));
  }

  private void meetCell(Cells cells, ShapeQuery query, int i, int j, double up) {
    if (cell.load(cells, i, j) && !cell.isUnder(query.z - up) && !cell.isOver(query.z + up)) {
      for (int half = 0; half < 2; half++) {
        cell.triangle(cells, half, query.x, query.y, query.z, trial.facet.corners);
        trial.face = FaceIds.ofTerrain(i, j, half);
        meet(query, trial);
      }
    }
  }

  @Override
  public void meet(ShapeQuery query, Contact contact) {
    Facet f = contact.facet;
    double most = found ? range + TIE : range;
    if (!f.measure() || Math.abs(f.height) > most) {
      return;
    }
    double distance = f.distanceTo(0, 0, 0);
    if (distance > most) {
      return;
    }
    contact.distance = distance;
    contact.setPoint(f.pointX, f.pointY, f.pointZ);
    if (distance > TIE) {
      contact.setNormal(-f.pointX / distance, -f.pointY / distance, -f.pointZ / distance);
    } else {
      contact.setFaceNormal(1);
    }
    if (!found || beats(contact)) {
      best.set(contact);
      found = true;
      range = Math.min(range, distance);
    }
  }

  private boolean beats(Contact contact) {
    double lead = best.distance - contact.distance;
    lead = Math.abs(lead) > TIE ? lead : contact.alignment() - best.alignment();
    return Math.abs(lead) > TIE ? lead > 0 : FaceIds.precedes(town, contact.face, best.face);
  }
}
