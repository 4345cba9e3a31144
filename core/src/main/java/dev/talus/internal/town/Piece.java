package dev.talus.internal.town;

import java.util.HashMap;
import java.util.Map;

/** The faces of one placement that touch one tile. Upright ones are left out. */
final class Piece {
  final Body body;

  /** Triangle numbers; the complement for one that faces down. */
  final Ints faces = new Ints();

  private Piece(Body body) {
    this.body = body;
  }

  /** Cuts a body up by {@link Tile#key}. */
  static Map<Long, Piece> cut(Body body) {
    Map<Long, Piece> pieces = new HashMap<>();
    double[] t = new double[Body.CORNERS];
    Piece piece = null;
    long pieceKey = 0;
    for (int triangle = 0; triangle < body.placed.shape().triangleCount(); triangle++) {
      int facing = body.facing(triangle, t);
      if (facing == 0) {
        continue;
      }
      body.corners(triangle, t, 0);
      int west = Tile.number(Triangles.least(t, 0));
      int east = Tile.number(Triangles.greatest(t, 0));
      int north = Tile.number(Triangles.greatest(t, 1));
      for (int j = Tile.number(Triangles.least(t, 1)); j <= north; j++) {
        for (int i = west; i <= east; i++) {
          if (Triangles.mayTouch(
              t, 0, (i + 0.5) * Tile.SIDE, (j + 0.5) * Tile.SIDE, Tile.SIDE / 2)) {
            if (piece == null || pieceKey != Tile.key(i, j)) {
              pieceKey = Tile.key(i, j);
              piece = pieces.computeIfAbsent(pieceKey, _ -> new Piece(body));
            }
            piece.faces.add(facing > 0 ? triangle : ~triangle);
          }
        }
      }
    }
    return pieces;
  }
}
