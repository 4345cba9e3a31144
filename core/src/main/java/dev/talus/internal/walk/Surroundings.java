package dev.talus.internal.walk;

import dev.talus.Placement;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Cells;
import dev.talus.internal.surface.SingleHeight;
import dev.talus.internal.town.MoverTable;
import dev.talus.internal.town.PlacedMesh;

/** The terrain and the town as the body at hand sees them. */
@SuppressWarnings("NullAway") // Nothing is asked between forget() and the next use().
final class Surroundings {
  Cells cells;
  TownIndex town = TownIndex.EMPTY;

  /** The id of a placement that the body does not see. */
  long ignored;

  /** What is carrying the body. Meanwhile it sees neither that nor any mover. */
  long carrier;

  private SingleHeight heights;
  private int layers;
  private double knownX;
  private double knownY;
  private float knownHeight;

  void use(Cells terrain, TownIndex index, int mask) {
    cells = terrain;
    heights = terrain.surface.single;
    town = index;
    layers = mask;
    carrier = Placement.NONE;
  }

  /** Lets go of the snapshot, which a pool must not keep alive. */
  void forget() {
    cells = null;
    heights = null;
    town = TownIndex.EMPTY;
  }

  /** NaN where there is none. */
  float terrain(double x, double y) {
    if ((layers & PlacedMesh.FIRST_LAYER) == 0) {
      return Float.NaN;
    }
    return x == knownX && y == knownY ? knownHeight : heights.at(x, y);
  }

  /** Takes note of the terrain's height where the next body starts. */
  void know(double x, double y, float height) {
    knownX = x;
    knownY = y;
    knownHeight = height;
  }

  boolean sees(int table, int row) {
    long id = town.table(table).table.id(row);
    return town.sees(table, row, layers, ignored)
        && (carrier == Placement.NONE || (id != carrier && !MoverTable.isMover(id)));
  }
}
