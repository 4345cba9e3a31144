package dev.talus.viewer.internal.edit;

import dev.talus.Area;
import dev.talus.Edit;
import java.util.HashMap;
import java.util.Map;

/**
 * The strokes of one drag of the mouse, as the values before and after it. It keeps copies, and no
 * snapshot, so a long history pins nothing.
 */
final class TerrainStep implements Step {
  private static final int SIDE = 32;

  /** Where the two are equal, the step has changed nothing. */
  private static final class Block {
    final int[] before = new int[SIDE * SIDE];
    final int[] after = new int[SIDE * SIDE];
  }

  private final String label;
  private final Channel channel;
  private final long drag;
  private final Map<Area, Block> blocks = new HashMap<>();

  TerrainStep(String label, Channel channel, long drag) {
    this.label = label;
    this.channel = channel;
    this.drag = drag;
  }

  boolean continuesWith(Stroke stroke) {
    return drag == stroke.drag() && channel == stroke.channel();
  }

  /** Adds a stroke that has been committed, from an area's values before and after it. */
  void add(Area area, int[] before, int[] after) {
    for (int n = 0; n < before.length; n++) {
      if (before[n] != after[n]) {
        int i = area.i() + n % area.columns();
        int j = area.j() + n / area.columns();
        Block block =
            blocks.computeIfAbsent(new Area(i & -SIDE, j & -SIDE, SIDE, SIDE), _ -> new Block());
        int at = place(i, j);
        // Unless the drag itself left this value, it is new or another process's, and undo keeps
        // it.
        if (block.after[at] != before[n]) {
          block.before[at] = before[n];
        }
        block.after[at] = after[n];
      }
    }
  }

  private static int place(int i, int j) {
    return Math.floorMod(j, SIDE) * SIDE + Math.floorMod(i, SIDE);
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public long bytes() {
    return 2L * Integer.BYTES * SIDE * SIDE * blocks.size();
  }

  @Override
  public boolean apply(Edit edit, boolean undo) {
    for (Map.Entry<Area, Block> entry : blocks.entrySet()) {
      Area area = channel.within(edit.grid(), entry.getKey());
      int[] expected = undo ? entry.getValue().after : entry.getValue().before;
      int[] wanted = undo ? entry.getValue().before : entry.getValue().after;
      int[] found = channel.read(edit, area);
      for (int n = 0; n < found.length; n++) {
        int i = area.i() + n % area.columns();
        int j = area.j() + n / area.columns();
        int at = place(i, j);
        if (expected[at] != wanted[at]) {
          if (found[n] != expected[at]) {
            return false;
          }
          channel.write(edit, i, j, wanted[at]);
        }
      }
    }
    return true;
  }
}
