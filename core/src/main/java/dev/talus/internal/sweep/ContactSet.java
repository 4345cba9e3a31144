package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.index.TownIndex;
import java.util.Arrays;

/**
 * Keeps the contacts of one shape, and weeds out copies and ghost edges. It goes by geometry alone,
 * so it needs no adjacency, and works across pages, placements and the terrain.
 */
final class ContactSet implements ShapeQuery.Collector {
  /** Only so many of the deepest triangles are looked at, which bounds the work of weeding. */
  static final int MOST = 256;

  private static final double TIE = 1e-9;

  /** In metres: a neighbour that rises less above a contact's plane is level with it. */
  private static final double RISE = 1e-6;

  /** Deepest first. */
  private final Contact[] met = new Contact[MOST];

  private final Contact[] kept = new Contact[MOST];
  private TownIndex town = TownIndex.EMPTY;
  private int count;

  ContactSet() {
    Arrays.setAll(met, _ -> new Contact());
  }

  void start(TownIndex in) {
    town = in;
    count = 0;
  }

  @Override
  public void meet(ShapeQuery query, Contact contact) {
    if (!contact.facet.measure() || !query.collider.touches(contact)) {
      return;
    }
    if (count < MOST || comesBefore(contact, met[MOST - 1])) {
      count = Math.min(count + 1, MOST);
      met[count - 1].set(contact);
      sink(met, count - 1);
    }
  }

  /** Moves a contact to its place among the sorted ones before it. */
  private void sink(Contact[] contacts, int from) {
    Contact moving = contacts[from];
    int at = from;
    for (; at > 0 && comesBefore(moving, contacts[at - 1]); at--) {
      contacts[at] = contacts[at - 1];
    }
    contacts[at] = moving;
  }

  private boolean comesBefore(Contact contact, Contact other) {
    double lead = other.gap - contact.gap;
    lead = Math.abs(lead) > TIE ? lead : contact.alignment() - other.alignment();
    return Math.abs(lead) > TIE ? lead > 0 : FaceIds.precedes(town, contact.face, other.face);
  }

  /** Returns how many contacts remain for {@link #get}. */
  int weed(Collider collider) {
    int size = 0;
    for (int n = 0; n < count; n++) {
      Contact contact = met[n];
      if (!isSettled(contact, size, collider)) {
        collider.locate(contact, 0, 0, 0);
        if (Math.abs(contact.alignment()) > 1 - TIE || survivesNeighbours(n, collider)) {
          kept[size] = contact;
          sink(kept, size++);
        }
      }
    }
    return size;
  }

  Contact get(int number) {
    return kept[number];
  }

  /** Whether the way out of a contact that is kept also leads out of this one. */
  private boolean isSettled(Contact contact, int size, Collider collider) {
    for (int n = 0; n < size; n++) {
      Contact deeper = kept[n];
      double plane = -collider.reach(deeper.nx, deeper.ny, deeper.nz) - deeper.gap;
      if (contact.facet.top(deeper.nx, deeper.ny, deeper.nz) <= plane + Touch.GAP) {
        return true;
      }
    }
    return false;
  }

  /**
   * An edge is a ghost if the surface goes on from it, and rises above the contact's plane. If that
   * neighbour is deeper, it speaks for both. Otherwise a box would leave by sliding into it, and
   * takes the face's normal instead.
   */
  private boolean survivesNeighbours(int number, Collider collider) {
    Contact contact = met[number];
    double plane = contact.facet.top(contact.nx, contact.ny, contact.nz);
    int neighbours = collider instanceof BoxCollider ? count : number;
    for (int n = 0; n < neighbours; n++) {
      Facet other = met[n].facet;
      if (n != number
          && other.top(contact.nx, contact.ny, contact.nz) > plane + RISE
          && other.distanceTo(contact.x, contact.y, contact.z) <= Touch.GAP) {
        if (n > number) {
          Facet own = contact.facet;
          contact.setFaceNormal(own.height >= 0 ? 1 : -1);
          contact.gap = Math.abs(own.height) - collider.reach(own.nx, own.ny, own.nz);
        }
        return n > number;
      }
    }
    return true;
  }
}
