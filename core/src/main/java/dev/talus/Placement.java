package dev.talus;

import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.PlacedMesh;
import java.util.Objects;

/**
 * A mesh somewhere in a world: scaled, then turned about its z axis, then moved. Immutable.
 *
 * <p>Methods throw {@link IllegalArgumentException} for a number that is not finite, or a position
 * beyond ±10<sup>9</sup> m.
 */
public final class Placement {
  /** The placement id of bare terrain, and of no ground. Real ids start at 1. */
  public static final long NONE = 0;

  final PlacedMesh placed;

  Placement(PlacedMesh placed) {
    this.placed = placed;
  }

  /** The mesh as it is, at the origin, as both ground and wall, and with an empty name. */
  public static Placement of(Mesh mesh) {
    return new Placement(new PlacedMesh(mesh.data, Transform.IDENTITY, Collision.BOTH, ""));
  }

  /** This placement with the mesh's origin at a position and an altitude, in metres. */
  public Placement at(double x, double y, double z) {
    return with(new Transform(x, y, z, turn(), scale()));
  }

  /** This placement turned anticlockwise, seen from above, by degrees. Quarter turns are exact. */
  public Placement withTurn(double degrees) {
    return with(new Transform(x(), y(), z(), degrees, scale()));
  }

  /** This placement with the mesh enlarged by a factor from 10<sup>-9</sup> to 10<sup>9</sup>. */
  public Placement withScale(double factor) {
    return with(new Transform(x(), y(), z(), turn(), factor));
  }

  private Placement with(Transform transform) {
    return new Placement(new PlacedMesh(placed.mesh(), transform, collision(), name()));
  }

  /** This placement as ground, wall or both. */
  public Placement withCollision(Collision collision) {

    return new Placement(
        new PlacedMesh(
            placed.mesh(), placed.transform(), Objects.requireNonNull(collision), name()));
  }

  /** This placement with a label of up to 1,000 characters, which need not be unique. */
  public Placement withName(String name) {
    return new Placement(new PlacedMesh(placed.mesh(), placed.transform(), collision(), name));
  }

  /** What is placed. */
  public Mesh mesh() {
    return new Mesh(placed.mesh());
  }

  /** Metres east. */
  public double x() {
    return placed.transform().x();
  }

  /** Metres north. */
  public double y() {
    return placed.transform().y();
  }

  /** Metres up. It does not follow later changes of the terrain. */
  public double z() {
    return placed.transform().z();
  }

  /** Degrees anticlockwise. */
  public double turn() {
    return placed.transform().turn();
  }

  /** The factor by which the mesh is enlarged. */
  public double scale() {
    return placed.transform().scale();
  }

  /** What the mesh counts as. */
  public Collision collision() {
    return placed.collision();
  }

  /** The label, which may be empty. */
  public String name() {
    return placed.name();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Placement placement && placed.equals(placement.placed);
  }

  @Override
  public int hashCode() {
    return placed.hashCode();
  }

  @Override
  public String toString() {
    return "Placement["
        + name()
        + ", "
        + mesh()
        + ", "
        + placed.transform()
        + ", "
        + collision()
        + "]";
  }
}
