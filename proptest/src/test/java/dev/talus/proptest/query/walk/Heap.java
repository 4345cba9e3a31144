package dev.talus.proptest.query.walk;

import static dev.talus.proptest.support.Buildings.p;

import dev.talus.Collision;
import dev.talus.Placement;
import dev.talus.proptest.support.Buildings;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Crates, stairs and wedges, thrown together within 8 m of a centre on level ground at 0. */
final class Heap {
  private Heap() {}

  static List<Placement> random(Random random, int pieces, double x, double y) {
    return Stream.generate(
            () ->
                piece(random)
                    .placed()
                    .at(
                        x + random.nextDouble(-8, 8),
                        y + random.nextDouble(-8, 8),
                        random.nextInt(4) == 0 ? random.nextDouble(2) : 0)
                    .withTurn(random.nextInt(3) == 0 ? 0 : random.nextDouble(360))
                    .withCollision(random.nextInt(10) == 0 ? Collision.WALL : Collision.BOTH))
        .limit(pieces)
        .toList();
  }

  private static Buildings piece(Random random) {
    Buildings piece = new Buildings();
    double x = random.nextDouble(0.2, 2.5);
    double y = random.nextDouble(0.2, 2.5);
    double z = random.nextDouble(0.1, random.nextInt(4) == 0 ? 3 : 1);
    switch (random.nextInt(5)) {
      case 0 -> {
        double rise = random.nextDouble(0.1, 0.45);
        double tread = random.nextDouble(0.07, 0.4);
        for (int n = 0; n < 5; n++) {
          piece.box(n * tread, 0, 2.2, y, n * rise, (n + 1) * rise);
        }
      }
      case 1 ->
          piece
              .quad(p(0, 0, 0), p(x, 0, z), p(x, y, z), p(0, y, 0))
              .quad(p(x, 0, 0), p(x, y, 0), p(x, y, z), p(x, 0, z))
              .triangle(p(0, 0, 0), p(x, 0, 0), p(x, 0, z))
              .triangle(p(0, y, 0), p(x, y, z), p(x, y, 0))
              .floor(x, 0, 0, y, 0);
      default -> piece.box(0, 0, x, y, 0, z);
    }
    return piece;
  }
}
