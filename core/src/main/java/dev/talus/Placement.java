package dev.talus;

import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Rotation;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.TriangleMesh;
import java.util.Objects;

/**
 * A mesh somewhere in a world: scaled along its own axes, then rotated, then moved. Immutable.
 *
 * <p>Methods throw {@link IllegalArgumentException} for a number that is not finite, or a position
 * beyond ±10<sup>9</sup> m.
 */
public final class Placement {
  /** The placement id of bare terrain, and of no ground. Real ids start at 1. */
  public static final long NONE = 0;

  final PlacedMesh placed;

  /** Reads the mesh if need be, so that the placement outlives the snapshot that it came from. */
  Placement(PlacedMesh placed) {
    this.placed =
        placed.mesh() instanceof TriangleMesh ? placed : placed.with(placed.mesh().load());
  }

  /**
   * The mesh as it is, at the origin, as both ground and wall, on layer 1, and with an empty name.
   */
  public static Placement of(Mesh mesh) {
    return new Placement(
        new PlacedMesh(mesh.data, Pose.IDENTITY, Collision.BOTH, PlacedMesh.FIRST_LAYER, ""));
  }

  /** This placement with the mesh's origin at a position and an altitude, in metres. */
  public Placement at(double x, double y, double z) {
    return with(pose().at(x, y, z));
  }

  /**
   * This placement upright, and turned anticlockwise by degrees, seen from above. It replaces any
   * earlier rotation. Quarter turns are exact.
   */
  public Placement withTurn(double degrees) {
    return with(pose().with(Rotation.ofTurn(degrees)));
  }

  /**
   * This placement rotated by a quaternion, which is brought to unit length. It replaces any
   * earlier turn or rotation. Probes are faster on a placement that only has a {@link #withTurn
   * turn}.
   *
   * @throws IllegalArgumentException also if the quaternion has no length
   */
  public Placement withRotation(double x, double y, double z, double w) {
    return with(pose().with(Rotation.ofQuaternion(x, y, z, w)));
  }

  /** This placement with the mesh enlarged by a factor from 10<sup>-9</sup> to 10<sup>9</sup>. */
  public Placement withScale(double factor) {
    if (factor < 0) {
      throw new IllegalArgumentException("a mesh's scale must be from 1e-9 to 1e9, not " + factor);
    }
    return withScale(factor, factor, factor);
  }

  /**
   * This placement with a factor for each of the mesh's own axes, from 10<sup>-9</sup> to
   * 10<sup>9</sup> in size. A negative one mirrors the mesh, and its outside stays its outside.
   */
  public Placement withScale(double x, double y, double z) {
    return with(pose().withScale(x, y, z));
  }

  private Pose pose() {
    return placed.pose();
  }

  private Placement with(Pose pose) {
    return new Placement(placed.with(pose));
  }

  /** This placement as ground, wall or both. */
  public Placement withCollision(Collision collision) {
    return new Placement(
        new PlacedMesh(placed.mesh(), pose(), Objects.requireNonNull(collision), layers(), name()));
  }

  /**
   * This placement on a set of layers, one for each bit. A query sees it if its own mask shares a
   * bit with these, so none sees it at 0. The terrain is on 1.
   */
  public Placement withLayers(int layers) {
    return new Placement(new PlacedMesh(placed.mesh(), pose(), collision(), layers, name()));
  }

  /** This placement with a label of up to 1,000 characters, which need not be unique. */
  public Placement withName(String name) {
    return new Placement(new PlacedMesh(placed.mesh(), pose(), collision(), layers(), name));
  }

  /** What is placed. */
  public Mesh mesh() {
    return new Mesh(placed.mesh().load());
  }

  /** Metres east. */
  public double x() {
    return pose().x();
  }

  /** Metres north. */
  public double y() {
    return pose().y();
  }

  /** Metres up. It does not follow later changes of the terrain. */
  public double z() {
    return pose().z();
  }

  /**
   * Degrees anticlockwise: the turn, or where a rotation points the mesh's x axis, seen from above.
   */
  public double turn() {
    return pose().rotation().heading();
  }

  /** Whether it was given a quaternion by {@link #withRotation}, and not a turn. */
  public boolean hasRotation() {
    return !pose().rotation().isTurn();
  }

  /** The rotation or the turn as a unit quaternion: x, y, z and w, in a new array. */
  public double[] rotation() {
    Rotation r = pose().rotation();
    return new double[] {r.x(), r.y(), r.z(), r.w()};
  }

  /** The factor by which the mesh is enlarged; that along its x axis if they differ. */
  public double scale() {
    return pose().scaleX();
  }

  /** The factors along the mesh's x, y and z axes, in a new array. */
  public double[] scales() {
    return new double[] {pose().scaleX(), pose().scaleY(), pose().scaleZ()};
  }

  /**
   * The 4 x 4 matrix that takes the mesh into the world, column by column as in glTF and OpenGL, in
   * a new array.
   */
  public double[] matrix() {
    return Transform.of(pose()).matrix();
  }

  /**
   * The box in the world around the mesh's own box. It is larger than need be if that is rotated.
   */
  public Box bounds() {
    return placed.roughBounds();
  }

  /** What the mesh counts as. */
  public Collision collision() {
    return placed.collision();
  }

  /** A bit for each layer that it is on. */
  public int layers() {
    return placed.layers();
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
    return "Placement[%s, %s, %s, %s, layers %s]"
        .formatted(name(), mesh(), pose(), collision(), layers());
  }
}
