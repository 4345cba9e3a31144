package dev.talus.bench.suite.tick;

import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Town;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Placements of one house, a writer that moves them one at a time, and a reader that follows. */
final class ChangingTown {
  static final int SMALL = 2500;
  static final int LARGE = 250_000;

  private static final Memo<Integer, ChangingTown> TOWNS = new Memo<>(ChangingTown::new);

  final Path directory;

  private final List<Placement> houses;
  private final World writer;
  private final World reader;
  private final SplittableRandom random = new SplittableRandom(12);
  private Placement moved;

  private ChangingTown(int count) {
    houses = Town.ofOneHouse(count).placements();
    directory = Heightfield.standard().worldWith(houses);
    writer = World.open(directory);
    reader = World.openReadOnly(directory);
    moved = houses.getFirst();
    var _ = lookAtMoved();
    var _ = moveOne();
  }

  static ChangingTown of(int houses) {
    return TOWNS.get(houses);
  }

  /** Lifts a random house far above where it first stood, in a durable edit. */
  long moveOne() {
    int number = random.nextInt(houses.size());
    Placement house = houses.get(number);
    moved = house.at(house.x(), house.y(), house.z() + random.nextDouble(50, 100));
    return writer.edit(edit -> edit.move(number + 1L, moved));
  }

  /** The reader's newest snapshot, and a probe and a ray that must meet the last house moved. */
  float lookAtMoved() {
    try (Snapshot now = reader.snapshot()) {
      float roof = now.ground(Probe.collisionDown(), moved.x(), moved.y());
      float distance = now.cast(moved.x(), moved.y(), roof + 1, 0.01, 0, -1, 2);
      if (!(roof > moved.z() && distance > 0)) {
        throw new IllegalStateException("the reader does not see " + moved);
      }
      return distance;
    }
  }
}
