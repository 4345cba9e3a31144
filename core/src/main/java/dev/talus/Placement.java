package dev.talus;

import dev.talus.internal.town.Placed;
import dev.talus.internal.town.Pose;

/**
 * A mesh somewhere in a world: scaled, then turned about its z axis, then moved. Immutable.
 *
 * <p>Methods throw {@link IllegalArgumentException} for a number that is not finite, or a position
 * beyond ±10<sup>9</sup> m.
 */
public final class Placement {
  /** The placement id of bare terrain, and of no ground. Real ids start at 1. */
  public static final long NONE = 0;

  final Placed placed;

  Placement(Placed placed) {
    this.placed = placed;
  }

  /** The mesh as it is, at the origin, as both ground and wall, and with an empty name. */
  public static Placement of(Mesh mesh) {
    return new Placement(new Placed(mesh.shape, new Pose(0, 0, 0, 0, 1), true, true, ""));
  }

  /** This placement with the mesh's origin at a position and an altitude, in metres. */
  public Placement at(double x, double y, double z) {
    return with(new Pose(x, y, z, turn(), scale()));
  }

  /** This placement turned anticlockwise, seen from above, by degrees. Quarter turns are exact. */
  public Placement withTurn(double degrees) {
    return with(new Pose(x(), y(), z(), degrees, scale()));
  }

  /** This placement with the mesh enlarged by a factor from 10<sup>-9</sup> to 10<sup>9</sup>. */
  public Placement withScale(double factor) {
    return with(new Pose(x(), y(), z(), turn(), factor));
  }

  private Placement with(Pose pose) {
    return new Placement(new Placed(placed.shape(), pose, placed.ground(), placed.wall(), name()));
  }

  /** This placement as ground, wall or both. */
  public Placement withCollision(Collision collision) {
    boolean ground = !collision.equals(Collision.WALL);
    boolean wall = !collision.equals(Collision.GROUND);
    return new Placement(new Placed(placed.shape(), placed.pose(), ground, wall, name()));
  }

  /** This placement with a label of up to 1,000 characters, which need not be unique. */
  public Placement withName(String name) {
    return new Placement(
        new Placed(placed.shape(), placed.pose(), placed.ground(), placed.wall(), name));
  }

  /** What is placed. */
  public Mesh mesh() {
    return new Mesh(placed.shape());
  }

  /** Metres east. */
  public double x() {
    return placed.pose().x();
  }

  /** Metres north. */
  public double y() {
    return placed.pose().y();
  }

  /** Metres up. It does not follow later changes of the terrain. */
  public double z() {
    return placed.pose().z();
  }

  /** Degrees anticlockwise. */
  public double turn() {
    return placed.pose().turn();
  }

  /** The factor by which the mesh is enlarged. */
  public double scale() {
    return placed.pose().scale();
  }

  /** What the mesh counts as. */
  public Collision collision() {
    if (placed.ground()) {
      return placed.wall() ? Collision.BOTH : Collision.GROUND;
    }
    return Collision.WALL;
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
    return "Placement[" + name() + ", " + mesh() + ", " + placed.pose() + ", " + collision() + "]";
  }
}
