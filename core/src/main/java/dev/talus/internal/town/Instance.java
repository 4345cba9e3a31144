package dev.talus.internal.town;

/** A placement of ground, with the way from the world into its mesh's {@link FaceGrid} and back. */
final class Instance {
  final Body body;
  final FaceGrid grid;

  /** A metre east is this far along the grid's x, and {@code -sine} along its y. */
  final double cosine;

  final double sine;

  /** See {@link #altitude}. */
  final float stretch;

  final float lift;

  private final double x;
  private final double y;

  Instance(Body body, FaceGrid grid) {
    Pose pose = body.placed.pose();
    this.body = body;
    this.grid = grid;
    x = pose.x();
    y = pose.y();
    cosine = pose.cosine() * (grid.scale / pose.scale());
    sine = pose.sine() * (grid.scale / pose.scale());
    stretch = (float) (pose.scale() / grid.scale);
    lift = (float) pose.z();
  }

  double gridX(double worldX, double worldY) {
    return (worldX - x) * cosine + (worldY - y) * sine - grid.west;
  }

  double gridY(double worldX, double worldY) {
    return (worldY - y) * cosine - (worldX - x) * sine - grid.south;
  }

  /** 1 if a point is in the grid's box, otherwise 0. NaN may give either. */
  int holds(double worldX, double worldY) {
    double gridX = gridX(worldX, worldY);
    double gridY = gridY(worldX, worldY);
    long outside =
        Double.doubleToRawLongBits(gridX)
            | Double.doubleToRawLongBits(grid.width - gridX)
            | Double.doubleToRawLongBits(gridY)
            | Double.doubleToRawLongBits(grid.depth - gridY);
    return (int) (~outside >>> 63);
  }

  float altitude(float gridHeight) {
    return gridHeight * stretch + lift;
  }

  float gridHeight(double altitude) {
    Pose pose = body.placed.pose();
    return (float) ((altitude - pose.z()) / pose.scale() * grid.scale);
  }

  /** West, south, east and north of the grid's turned box, in the world. */
  double[] bounds() {
    double perSquare = 1 / (cosine * cosine + sine * sine);
    double middleX = grid.west + grid.width / 2;
    double middleY = grid.south + grid.depth / 2;
    double centreX = x + (middleX * cosine - middleY * sine) * perSquare;
    double centreY = y + (middleX * sine + middleY * cosine) * perSquare;
    double halfX = (Math.abs(cosine) * grid.width + Math.abs(sine) * grid.depth) * perSquare / 2;
    double halfY = (Math.abs(sine) * grid.width + Math.abs(cosine) * grid.depth) * perSquare / 2;
    halfX += FaceGrid.SLACK;
    halfY += FaceGrid.SLACK;
    return new double[] {centreX - halfX, centreY - halfY, centreX + halfX, centreY + halfY};
  }

  /** False only if a square of the world is wholly beside the grid's box. */
  boolean mayTouch(double centreX, double centreY, double half) {
    double reach = (half + FaceGrid.SLACK) * (Math.abs(cosine) + Math.abs(sine));
    return Math.abs(gridX(centreX, centreY) - grid.width / 2) <= grid.width / 2 + reach
        && Math.abs(gridY(centreX, centreY) - grid.depth / 2) <= grid.depth / 2 + reach;
  }
}
