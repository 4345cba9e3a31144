package dev.talus.internal.town;

/** A placement as rays and walkers meet it: its mesh's own tree, and the way there and back. */
public final class Solid {
  public final long id;
  public final boolean ground;
  public final boolean wall;
  public final double[] vertices;
  public final int[] triangles;
  public final BoxTree tree;
  public final double x;
  public final double y;
  public final double z;
  public final double scale;
  public final double perScale;
  private final double cosine;
  private final double sine;
  private final Body body;

  Solid(long id, Placed placed) {
    this.id = id;
    ground = placed.ground();
    wall = placed.wall();
    vertices = placed.shape().vertices();
    triangles = placed.shape().triangles();
    tree = placed.shape().tree();
    Pose pose = placed.pose();
    x = pose.x();
    y = pose.y();
    z = pose.z();
    scale = pose.scale();
    perScale = 1 / scale;
    cosine = pose.cosine();
    sine = pose.sine();
    body = new Body(id, placed);
  }

  /** Turns a direction in the world into one in the mesh. */
  public double meshX(double east, double north) {
    return east * cosine + north * sine;
  }

  public double meshY(double east, double north) {
    return north * cosine - east * sine;
  }

  /** Turns a direction in the mesh into one in the world. */
  public double east(double meshX, double meshY) {
    return meshX * cosine - meshY * sine;
  }

  public double north(double meshX, double meshY) {
    return meshX * sine + meshY * cosine;
  }

  /** A triangle's unit normal in the world, on its front. */
  public void normal(int triangle, double[] out) {
    body.normal(triangle, out);
  }

  public int material(int triangle) {
    return body.placed.shape().materials()[triangle];
  }

  /** The box in the world around the mesh's own box. */
  void box(double[] out) {
    double halfX = tree.bounds[3] - tree.centreX;
    double halfY = tree.bounds[4] - tree.centreY;
    double reachX = Math.abs(halfX * cosine) + Math.abs(halfY * sine);
    double reachY = Math.abs(halfX * sine) + Math.abs(halfY * cosine);
    for (int side = 0, sign = -1; side < 6; side += 3, sign = 1) {
      out[side] = x + (east(tree.centreX, tree.centreY) + sign * reachX) * scale;
      out[side + 1] = y + (north(tree.centreX, tree.centreY) + sign * reachY) * scale;
      out[side + 2] = z + tree.bounds[side + 2] * scale;
    }
  }
}
