package dev.talus.internal.kernel;

/**
 * A line, or a box, to be tested against the {@link #WIDTH} boxes of a tree's node. A node is rows
 * of that many floats: least x, greatest x, the same for y and z, and then whatever its owner
 * wants.
 *
 * <p>Along each axis the line passes a box's sides at {@code (least - high) * per} and {@code
 * (greatest - low) * per}. Having two origins pads every box, and lets a box be the query.
 */
public final class BoxQuery {
  public static final int WIDTH = 16;
  public static final int BOX_FLOATS = 6 * WIDTH;

  /** Stands for one over zero, whose product with zero would be NaN. */
  private static final float PARALLEL = 1e20f;

  /**
   * The float bits of where the line enters each box that was hit. They are never negative, so they
   * sort as ints, whose least and greatest cost one instruction where those of floats cost five.
   */
  public final int[] entries = new int[WIDTH];

  /** The float bits of where the line ends. */
  public int limit;

  /** How many nodes vector code has tested, by which a test can tell that it ran. */
  public long vectorTests;

  float lowX;
  float lowY;
  float lowZ;
  float highX;
  float highY;
  float highZ;
  float perX;
  float perY;
  float perZ;

  /** A line that meets whatever is within a pad of it along each axis. That makes a moving box. */
  public void aim(
      float x, float y, float z, float dx, float dy, float dz, float padX, float padY, float padZ) {
    perX = reciprocal(dx);
    perY = reciprocal(dy);
    perZ = reciprocal(dz);
    lowX = x - padX;
    lowY = y - padY;
    lowZ = z - padZ;
    highX = x + padX;
    highY = y + padY;
    highZ = z + padZ;
  }

  private static float reciprocal(float direction) {
    return Math.abs(direction) > 1 / PARALLEL ? 1 / direction : PARALLEL;
  }

  /** A box, from its least corner to its greatest. One that is inside out meets nothing. */
  public void enclose(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
    lowX = minX;
    lowY = minY;
    lowZ = minZ;
    highX = maxX;
    highY = maxY;
    highZ = maxZ;
    perX = 1;
    perY = 1;
    perZ = 1;
    limit = minX <= maxX && minY <= maxY && minZ <= maxZ ? 0 : -1;
  }
}
