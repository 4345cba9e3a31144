package dev.talus.internal.walk;

import dev.talus.internal.batch.BodyMemory;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.MoverTable;
import dev.talus.internal.town.PlacementTable;

/** Notes where on a placement a body stands, and finds where that spot has gone since. */
final class Anchors {
  /** The revision that the stored placements are of. */
  long revision;

  // After hasMoved(): the placement, and the spot in the world.
  long id;
  double x;
  double y;
  double z;

  private final Surroundings around;
  private final Transform pose = new Transform();

  Anchors(Surroundings around) {
    this.around = around;
  }

  void note(BodyMemory memory, int k, long placement, Transform to, double x, double y, double z) {
    memory.anchor(k, placement, revision, to.meshX(x, y, z), to.meshY(x, y, z), to.meshZ(x, y, z));
  }

  /** Whether the spot of a body at some position is elsewhere now. False if it is gone. */
  boolean hasMoved(BodyMemory memory, int k, double atX, double atY, double atZ) {
    id = memory.placement(k);
    if ((!MoverTable.isMover(id) && memory.revision(k) == revision) || !findPose()) {
      return false;
    }
    double a = memory.spot(k, 0);
    double b = memory.spot(k, 1);
    double c = memory.spot(k, 2);
    // The way there and back rounds, which would make a body on a resting placement creep.
    if (pose.meshX(atX, atY, atZ) == a
        && pose.meshY(atX, atY, atZ) == b
        && pose.meshZ(atX, atY, atZ) == c) {
      return false;
    }
    x = pose.worldX(a, b, c);
    y = pose.worldY(a, b, c);
    z = pose.worldZ(a, b, c);
    return true;
  }

  private boolean findPose() {
    for (int number = around.town.tables() - 1; number >= 0; number--) {
      PlacementTable table = around.town.table(number).table;
      int row = table.rowOf(id);
      if (row >= 0 && around.sees(number, row)) {
        table.poses().load(row, pose);
        return true;
      }
    }
    return false;
  }
}
