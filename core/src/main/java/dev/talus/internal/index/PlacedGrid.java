package dev.talus.internal.index;

import dev.talus.internal.geometry.Box;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.PlacedMesh;

/** A placement of ground, with the way from the world into its mesh's {@link FaceGrid} and back. */
public final class PlacedGrid {
  public final long id;
  public final PlacedMesh placed;
  public final FaceGrid grid;

  /** A metre east is this far along the grid's x, and {@code -sine} along its y. */
  public final double cosine;

  public final double sine;

  /** See {@link #altitude}. */
  public final float stretch;

  public final float lift;

  private final Transform transform;

  PlacedGrid(long id, PlacedMesh placed, FaceGrid grid) {
    this.id = id;
    this.placed = placed;
    this.grid = grid;
    transform = placed.transform();
    double perMetre = grid.scale / transform.scale();
    cosine = transform.alongX(perMetre, 0);
    sine = -transform.alongY(perMetre, 0);
    stretch = (float) (transform.scale() / grid.scale);
    lift = (float) transform.z();
  }

  public double gridX(double worldX, double worldY) {
    return transform.meshX(worldX, worldY) * grid.scale - grid.west;
  }

  public double gridY(double worldX, double worldY) {
    return transform.meshY(worldX, worldY) * grid.scale - grid.south;
  }

  /** 1 if a point is in the grid's box, otherwise 0. NaN may give either. */
  public int holds(double worldX, double worldY) {
    double gridX = gridX(worldX, worldY);
    double gridY = gridY(worldX, worldY);
    long outside =
        Double.doubleToRawLongBits(gridX)
            | Double.doubleToRawLongBits(grid.width - gridX)
            | Double.doubleToRawLongBits(gridY)
            | Double.doubleToRawLongBits(grid.depth - gridY);
    return (int) (~outside >>> 63);
  }

  public float altitude(float gridHeight) {
    return gridHeight * stretch + lift;
  }

  public float gridHeight(double altitude) {

    return (float) ((altitude - transform.z()) / transform.scale() * grid.scale);
  }

  /** The box in the world around the grid's turned box, with some slack. */
  Box bounds() {
    Box inMesh =
        new Box()
            .add(grid.west / grid.scale, grid.south / grid.scale, 0)
            .add((grid.west + grid.width) / grid.scale, (grid.south + grid.depth) / grid.scale, 0);
    Box box = transform.enclose(inMesh, new Box());
    return box.add(box.min(0) - FaceGrid.SLACK, box.min(1) - FaceGrid.SLACK, 0)
        .add(box.max(0) + FaceGrid.SLACK, box.max(1) + FaceGrid.SLACK, 0);
  }

  /** False only if a square of the world is wholly beside the grid's box. */
  boolean mayTouch(double centreX, double centreY, double half) {
    double reach = (half + FaceGrid.SLACK) * (Math.abs(cosine) + Math.abs(sine));
    return Math.abs(gridX(centreX, centreY) - grid.width / 2) <= grid.width / 2 + reach
        && Math.abs(gridY(centreX, centreY) - grid.depth / 2) <= grid.depth / 2 + reach;
  }
}
