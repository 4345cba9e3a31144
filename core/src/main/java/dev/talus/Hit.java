package dev.talus;

/**
 * All about the answer to one ray, sweep, search for the nearest surface, or probe. Make one for
 * each thread and pass it to call after call, which then allocate nothing.
 *
 * {@snippet :
 * Hit hit = new Hit();
 * if (now.cast(x, y, z, dx, dy, dz, 100, hit)) {
 *   decal(hit.x(), hit.y(), hit.z(), hit.normalX(), hit.normalY(), hit.normalZ());
 * }
 * }
 *
 * <p>Each value means what it does in {@link Rays.Hits}, also after a miss.
 */
public final class Hit {
  // A single query is a batch of one.
  private final double[][] path = new double[6][1];
  private final float[] distance = {Float.NaN};
  private final double[][] point = {{Double.NaN}, {Double.NaN}, {Double.NaN}};
  private final float[][] normal = {{Float.NaN}, {Float.NaN}, {Float.NaN}};
  private final float[][] contactNormal = {{Float.NaN}, {Float.NaN}, {Float.NaN}};
  private final int[] material = {Snapshot.NO_MATERIAL};
  private final long[] placement = {Placement.NONE};
  private final int[] triangle = {Rays.Hits.NO_TRIANGLE};
  private final boolean[] backFace = {false};
  private final boolean[] inside = {false};
  private final long[] ignored = {Placement.NONE};
  private final double[] range = {0};
  private final float[] altitude = {0};

  final Rays.Hits hits =
      Rays.Hits.of(distance)
          .withPoints(point[0], point[1], point[2])
          .withNormals(normal[0], normal[1], normal[2])
          .withContactNormals(Vectors.of(contactNormal[0], contactNormal[1], contactNormal[2]))
          .withMaterials(material)
          .withPlacements(placement)
          .withTriangles(triangle)
          .withBackFaces(backFace)
          .withStartedInside(inside);

  private final Footing footing =
      Footing.of(distance)
          .withNormals(normal[0], normal[1], normal[2])
          .withMaterials(material)
          .withPlacements(placement);

  private Rays ray =
      Rays.of(path[0], path[1], path[2], path[3], path[4], path[5])
          .withRange(range)
          .withIgnored(ignored);

  /** A miss, whose queries see everything. */
  public Hit() {}

  /** Makes its later queries pass through a placement or mover, or {@link Placement#NONE}. */
  public void setIgnored(long id) {
    ignored[0] = id;
  }

  /** As {@link Rays#withLayers}, for its later queries. A probe has layers of its own. */
  public void setLayers(int mask) {
    ray = mask == ray.inputs.layers() ? ray : ray.withLayers(mask);
  }

  /** As {@link Rays#withTarget}, for its later queries other than probes. */
  public void setTarget(Rays.Target target) {
    ray = target == ray.target ? ray : ray.withTarget(target);
  }

  Rays aim(double x, double y, double z, double dx, double dy, double dz, double metres) {
    path[0][0] = x;
    path[1][0] = y;
    path[2][0] = z;
    path[3][0] = dx;
    path[4][0] = dy;
    path[5][0] = dz;
    range[0] = metres;
    return ray;
  }

  void probe(Snapshot snapshot, Probe probe, double x, double y, double z) {
    path[0][0] = x;
    path[1][0] = y;
    altitude[0] = (float) z;
    snapshot.ground(probe, path[0], path[1], altitude, footing, 0, 1);
    float level = distance[0];
    point[0][0] = found() ? x : Double.NaN;
    point[1][0] = found() ? y : Double.NaN;
    point[2][0] = level;
    distance[0] = (float) (z - level);
    hits.arrays.setContactNormal(0, normalX(), normalY(), normalZ());
    hits.arrays.setSides(0, false, false);
    triangle[0] = Rays.Hits.NO_TRIANGLE;
  }

  /** Whether the last query met anything. */
  public boolean found() {
    return !Float.isNaN(distance[0]);
  }

  /** In metres. After a probe, it is how far the position was above the ground. */
  public float distance() {
    return distance[0];
  }

  /** The x of the point on the surface. */
  public double x() {
    return point[0][0];
  }

  /** The y of that point. */
  public double y() {
    return point[1][0];
  }

  /** The z of that point. */
  public double z() {
    return point[2][0];
  }

  /** The x of the face's unit normal, on its front. */
  public float normalX() {
    return normal[0][0];
  }

  /** The y of that normal. */
  public float normalY() {
    return normal[1][0];
  }

  /** The z of that normal. */
  public float normalZ() {
    return normal[2][0];
  }

  /** The x of the unit normal from the surface towards the ray or shape. */
  public float contactNormalX() {
    return contactNormal[0][0];
  }

  /** The y of that normal. */
  public float contactNormalY() {
    return contactNormal[1][0];
  }

  /** The z of that normal. */
  public float contactNormalZ() {
    return contactNormal[2][0];
  }

  /** The material of the cell or triangle. */
  public int material() {
    return material[0];
  }

  /** The placement's id, or {@link Placement#NONE} on the terrain. */
  public long placement() {
    return placement[0];
  }

  /** The triangle's number in its mesh. The terrain and probes have none. */
  public int triangle() {
    return triangle[0];
  }

  /** Whether it met the back of a triangle or the underside of the terrain. */
  public boolean backFace() {
    return backFace[0];
  }

  /** Whether a swept shape overlapped a surface by more than 1 mm at its start. */
  public boolean startedInside() {
    return inside[0];
  }

  @Override
  public String toString() {
    return found()
        ? "Hit[%s m, at (%s, %s, %s)]".formatted(distance(), x(), y(), z())
        : "Hit[none]";
  }
}
