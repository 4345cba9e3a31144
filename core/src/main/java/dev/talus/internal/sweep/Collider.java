package dev.talus.internal.sweep;

import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;

/**
 * A convex shape about the origin, tested against one triangle at a time. Each test takes a contact
 * whose facet has been measured, and fills in the rest.
 */
abstract sealed class Collider permits RoundCollider, BoxCollider {
  // Half the sides of the box around it.
  double reachX;
  double reachY;
  double reachZ;

  abstract void set(ShapeInputs shape, Transform rotation);

  /** How far the shape reaches in a direction, times that direction's length. */
  abstract double reach(double x, double y, double z);

  /** Whether it is within {@link Touch#GAP} of a triangle. The normal is then the way out. */
  abstract boolean touches(Contact contact);

  /**
   * Whether it meets a triangle within a limit, along a unit direction. If it {@link #touches} at
   * its start, that is the contact, at distance 0, whichever way it moves.
   */
  abstract boolean sweep(Contact contact, double dx, double dy, double dz, double limit);

  /** Sets a contact's point, if the tests leave that until it is known to be wanted. */
  abstract void locate(Contact contact, double dx, double dy, double dz);
}
