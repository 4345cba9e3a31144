package dev.talus.io.internal.terrain.elevdump;

import dev.talus.Grid;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** One page of an elevdump as its numbers, which it writes as the fewest nodes. */
final class ElevdumpPage {
  static final int SIDE = Grid.PAGE_CELLS;
  static final int LEAST_NODE = 8;

  /** By {@code z * SIDE + x}. */
  final int[] textures = new int[SIDE * SIDE];

  final int[] centimetres = new int[SIDE * SIDE];

  void clear() {
    Arrays.fill(textures, 0);
    Arrays.fill(centimetres, 0);
  }

  /** Such a page is the same as one that is left out. */
  boolean isBlank() {
    return textures[0] == 0
        && centimetres[0] == 0
        && isLevel(textures, 0, 0, SIDE)
        && isLevel(centimetres, 0, 0, SIDE);
  }

  /** The lines, in the order and with the line ends that Active Worlds writes. */
  String text(int pageX, int pageZ) {
    Map<Integer, String> nodes = new TreeMap<>();
    addNodes(nodes, 0, 0, SIDE);
    StringBuilder text = new StringBuilder();
    nodes
        .values()
        .forEach(
            node ->
                text.append(pageX)
                    .append(' ')
                    .append(pageZ)
                    .append(' ')
                    .append(node)
                    .append("\r\n"));
    return text.toString();
  }

  private void addNodes(Map<Integer, String> nodes, int x, int z, int side) {
    int textureSide = isLevel(textures, x, z, side) ? 1 : side;
    int heightSide = isLevel(centimetres, x, z, side) ? 1 : side;
    int half = side / 2;
    if (side > LEAST_NODE && Math.max(textureSide, heightSide) > 1) {
      for (int quarter = 0; quarter < 4; quarter++) {
        addNodes(nodes, x + quarter % 2 * half, z + quarter / 2 * half, half);
      }
      return;
    }
    StringBuilder node =
        new StringBuilder().append(x).append(' ').append(z).append(' ').append(half);
    node.append(' ').append(textureSide * textureSide).append(' ').append(heightSide * heightSide);
    append(node, textures, x, z, textureSide);
    append(node, centimetres, x, z, heightSide);
    nodes.put(x * SIDE + z, node.toString());
  }

  private static void append(StringBuilder node, int[] values, int x, int z, int side) {
    for (int n = 0; n < side * side; n++) {
      node.append(' ').append(values[(z + n / side) * SIDE + x + n % side]);
    }
  }

  private static boolean isLevel(int[] values, int x, int z, int side) {
    for (int row = z; row < z + side; row++) {
      for (int column = x; column < x + side; column++) {
        if (values[row * SIDE + column] != values[z * SIDE + x]) {
          return false;
        }
      }
    }
    return true;
  }
}
