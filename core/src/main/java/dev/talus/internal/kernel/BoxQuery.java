package dev.talus.internal.kernel;

/**
 * A line, or a box, to be tested against the {@link #WIDTH} boxes of a tree's node. A node is rows
 * of that many floats: least x, greatest x, the same for y and z, and then whatever its owner
 * wants.
 *
 * <p>Along each axis the line enters a box at {@code (nearSide - near) * per} and leaves it at
 * {@code (farSide - far) * per}. Having two origins pads every box, and lets a box be the query.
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

  float nearX;
  float nearY;
  float nearZ;
  float farX;
  float farY;
  float farZ;
  float perX;
  float perY;
  float perZ;

  /** Where each axis's near sides are in a node. The far sides are at this xor the width. */
  int sideX;

  int sideY;
  int sideZ;

  /** A line that meets whatever is within {@code pad} of it. */
  public void aim(float x, float y, float z, float dx, float dy, float dz, float pad) {
    aim(x, y, z, dx, dy, dz, pad, pad, pad);
  }

  /** The same with a pad for each axis, which makes it a moving box. */
  public void aim(
      float x, float y, float z, float dx, float dy, float dz, float padX, float padY, float padZ) {
    perX = reciprocal(dx);
    perY = reciprocal(dy);
    perZ = reciprocal(dz);
    nearX = x + Math.copySign(padX, perX);
    nearY = y + Math.copySign(padY, perY);
    nearZ = z + Math.copySign(padZ, perZ);
    farX = x - Math.copySign(padX, perX);
    farY = y - Math.copySign(padY, perY);
    farZ = z - Math.copySign(padZ, perZ);
    sideX = backwards(perX);
    sideY = 2 * WIDTH + backwards(perY);
    sideZ = 4 * WIDTH + backwards(perZ);
  }

  private static float reciprocal(float direction) {
    return Math.abs(direction) > 1 / PARALLEL ? 1 / direction : PARALLEL;
  }

  private static int backwards(float per) {
    return (Float.floatToRawIntBits(per) >> 31) & WIDTH;
  }

  /** A box, from its least corner to its greatest. */
  public void enclose(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
    nearX = maxX;
    nearY = maxY;
    nearZ = maxZ;
    farX = minX;
    farY = minY;
    farZ = minZ;
    perX = 1;
    perY = 1;
    perZ = 1;
    sideX = 0;
    sideY = 2 * WIDTH;
    sideZ = 4 * WIDTH;
    limit = 0;
  }
}
