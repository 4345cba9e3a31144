package dev.talus;

import dev.talus.internal.batch.ContactOutputs;
import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.batch.RayInputs;
import java.util.Objects;

/**
 * The arrays that a batch of contacts fills, and what its shapes see. It holds the caller's arrays
 * without copying them, so make it once and use it for every batch.
 *
 * {@snippet :
 * Contacts contacts = Contacts.of(4, counts, depths).withNormals(Vectors.of(nx, ny, nz));
 * now.contacts(Shape.capsule(0.3, 1.8), xs, ys, zs, contacts);
 * }
 *
 * <p>Each shape has {@code most} places in the arrays of contacts. Contact n of shape k is at
 * {@code k * most + n}, deepest first, and the places past its count are left as they were. Moving
 * a shape by a contact's depth along its normal takes it out of that surface. A flat surface gives
 * one contact, however many triangles or placements it is made of.
 */
public final class Contacts {
  final ContactOutputs arrays;

  private Contacts(ContactOutputs arrays) {
    this.arrays = arrays;
  }

  /**
   * Asks for each shape's number of contacts, and for their depths in metres. A surface that is
   * within 1 mm of the shape, and does not overlap it, has a depth of 0.
   *
   * @param most how many contacts a shape has room for; shallower ones are left out
   * @throws IllegalArgumentException if {@code most} is under 1
   */
  public static Contacts of(int most, int[] counts, float[] depths) {
    if (most < 1) {
      throw new IllegalArgumentException("a shape needs room for 1 contact or more, not " + most);
    }
    return new Contacts(
        new ContactOutputs(
            most, counts, HitOutputs.of(depths), Rays.Target.BOTH, RayInputs.ALL_LAYERS, null));
  }

  /** Also asks for a point of each contact, which is on the surface. */
  public Contacts withPoints(Vectors points) {
    return with(arrays.hits.withPoints(points.view));
  }

  /** Also asks for the unit normals, which point from the surface towards the shape. */
  public Contacts withNormals(Vectors normals) {
    return with(arrays.hits.withContactNormals(normals.view));
  }

  /** Also asks for the material of the cell or triangle. */
  public Contacts withMaterials(int[] materials) {
    return with(arrays.hits.with(arrays.hits.outputs.withMaterials(materials)));
  }

  /** Also asks for the placement's id, or {@link Placement#NONE} for the terrain. */
  public Contacts withPlacements(long[] ids) {
    return with(arrays.hits.with(arrays.hits.outputs.withPlacements(ids)));
  }

  /** As {@link Rays#withTarget}. */
  public Contacts withTarget(Rays.Target target) {
    ContactOutputs a = arrays;
    return new Contacts(
        new ContactOutputs(
            a.most, a.counts, a.hits, Objects.requireNonNull(target), a.layers, a.ignored));
  }

  /** As {@link Rays#withLayers}. */
  public Contacts withLayers(int mask) {
    ContactOutputs a = arrays;
    return new Contacts(new ContactOutputs(a.most, a.counts, a.hits, a.target, mask, a.ignored));
  }

  /** As {@link Rays#withIgnored}: one id for each shape. */
  public Contacts withIgnored(long[] ids) {
    ContactOutputs a = arrays;
    return new Contacts(
        new ContactOutputs(
            a.most, a.counts, a.hits, a.target, a.layers, Objects.requireNonNull(ids)));
  }

  private Contacts with(HitOutputs hits) {
    ContactOutputs a = arrays;
    return new Contacts(new ContactOutputs(a.most, a.counts, hits, a.target, a.layers, a.ignored));
  }
}
