package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.index.TownIndex;

/**
 * Keeps the first hit of one sweep.
 *
 * <p>A surface that the shape touches at its start, and does not move into, gives a plane that the
 * shape never passes by more than {@link Touch#GAP}. No triangle that lies wholly behind such a
 * plane counts, which is why a shape slides over seams.
 */
final class FirstHit implements ShapeQuery.Collector {
  /** In metres: hits this close together are one, and the face that fits it best is reported. */
  private static final double TIE = 1e-7;

  /** A plane past these is not noted, which can only make a sweep stop sooner. */
  private static final int MOST_PLANES = 32;

  final Contact best = new Contact();
  boolean found;

  private TownIndex town = TownIndex.EMPTY;
  private double range;

  /** For each, its normal and how far along that a triangle may reach. */
  private final double[] planes = new double[4 * MOST_PLANES];

  private int planeDoubles;

  private final Corridor corridor = new Corridor();

  /** A path that is shorter than its shape is not worth a corridor. */
  private boolean isLong;

  void forget() {
    town = TownIndex.EMPTY;
  }

  void start(TownIndex in, ShapeQuery query) {
    town = in;
    range = query.limit;
    isLong = range > 2 * query.collider.reachX;
    if (isLong) {
      corridor.set(query);
    }
    found = false;
    planeDoubles = 0;
  }

  boolean startedInside() {
    return best.gap < -Touch.GAP;
  }

  /** Drops a hit that a plane found later has ruled out. The search must then be repeated. */
  boolean retracts(ShapeQuery query) {
    if (!found || !isLeftBehind(best.facet)) {
      return false;
    }
    found = false;
    query.limit = range;
    return true;
  }

  @Override
  public void meet(ShapeQuery query, Contact contact) {
    double limit = contact.latest < query.limit ? contact.latest : query.limit;
    if ((isLong && corridor.excludes(contact.facet.corners))
        || !contact.facet.measure()
        || !query.collider.sweep(contact, query.dx, query.dy, query.dz, limit)
        || isLeftBehind(contact.facet)) {
      return;
    }
    if (contact.distance == 0
        && contact.gap >= -Touch.GAP
        && approach(query, contact) <= Touch.ALONG) {
      leave(query, contact);
    } else if (!found || beats(query, contact)) {
      best.set(contact);
      found = true;
      query.limit = Math.min(query.limit, contact.distance + TIE);
    }
  }

  private void leave(ShapeQuery query, Contact contact) {
    if (planeDoubles < planes.length) {
      planes[planeDoubles++] = contact.nx;
      planes[planeDoubles++] = contact.ny;
      planes[planeDoubles++] = contact.nz;
      planes[planeDoubles++] = Touch.GAP - query.collider.reach(contact.nx, contact.ny, contact.nz);
    }
  }

  private boolean isLeftBehind(Facet facet) {
    for (int at = 0; at < planeDoubles; at += 4) {
      if (facet.top(planes[at], planes[at + 1], planes[at + 2]) <= planes[at + 3]) {
        return true;
      }
    }
    return false;
  }

  private static double approach(ShapeQuery query, Contact contact) {
    return -(contact.nx * query.dx + contact.ny * query.dy + contact.nz * query.dz);
  }

  /** The sooner wins, then the deeper, the squarer on its face's front, and the more head-on. */
  private boolean beats(ShapeQuery query, Contact contact) {
    double lead = best.distance - contact.distance;
    lead = Math.abs(lead) > TIE ? lead : best.gap - contact.gap;
    lead = Math.abs(lead) > TIE ? lead : Math.abs(contact.alignment()) - Math.abs(best.alignment());
    lead = Math.abs(lead) > TIE ? lead : contact.alignment() - best.alignment();
    lead = Math.abs(lead) > TIE ? lead : approach(query, contact) - approach(query, best);
    return Math.abs(lead) > TIE ? lead > 0 : FaceIds.precedes(town, contact.face, best.face);
  }
}
