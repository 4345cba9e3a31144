package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What is written is what is read, against plain arrays. */
@Campaign
class RoundTripTest {

  @Property(seed = "6", tries = 25)
  void patchesInAnyOrderReadBackBitForBitAfterReopening(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Reference model = new Reference(Landscapes.grid(random));
    try (Scratch scratch = new Scratch()) {
      World.create(scratch.path(), model.grid).close();
      for (int opening = 0; opening < 2; opening++) {
        try (World world = World.open(scratch.path())) {
          for (int edits = random.nextInt(4); edits >= 0; edits--) {
            world.edit(edit -> writePatches(random, edit, model));
          }
        }
      }
      try (World world = World.openReadOnly(scratch.path());
          Snapshot now = world.snapshot()) {
        assertThat(world.grid()).isEqualTo(model.grid);
        Landscapes.assertHolds(now, model);
      }
    }
  }

  /** Any finite bits at all: denormals, -0.0 and the largest floats. */
  private static void writePatches(Random random, Edit edit, Reference model) {
    Grid grid = model.grid;
    for (int patches = random.nextInt(20); patches > 0; patches--) {
      int i = grid.firstI() + random.nextInt(grid.columns()) / 16 * 16;
      int j = grid.firstJ() + random.nextInt(grid.rows()) / 16 * 16;
      int columns = Math.min(16, grid.lastI() + 1 - i);
      int rows = Math.min(16, grid.lastJ() + 1 - j);
      float[] values = new float[columns * rows];
      for (int n = 0; n < values.length; n++) {
        float any = Float.intBitsToFloat(random.nextInt());
        values[n] = Float.isFinite(any) ? any : -0f;
        model.heights[model.sample(i + n % columns, j + n / columns)] = values[n];
      }
      edit.setHeights(i, j, columns, rows, values);
    }
  }

  @Property(seed = "7", tries = 10)
  void snapshotsKeepTheirRevisionThroughEditsAndAborts(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Reference current = new Reference(Landscapes.grid(random));
    IdentityHashMap<Snapshot, Reference> held = new IdentityHashMap<>();
    try (Scratch scratch = new Scratch();
        World first = World.create(scratch.path(), current.grid);
        World second = World.open(scratch.path())) {
      long revision = 0;
      for (int step = 0; step < 40; step++) {
        World world = random.nextBoolean() ? first : second;
        Reference next = current.copy();
        if (random.nextInt(5) == 0) {
          assertThatThrownBy(() -> world.edit(edit -> changeAndThrow(random, edit, next)))
              .hasMessage("abort");
        } else {
          assertThat(world.edit(edit -> changeAndReadBack(random, edit, next)))
              .isEqualTo(++revision);
          current = next;
        }
        Snapshot now = (random.nextBoolean() ? first : second).snapshot();
        assertThat(now.revision()).isEqualTo(revision);
        held.put(now, current);
        if (random.nextInt(3) > 0) {
          Landscapes.assertHolds(now, held.remove(now));
          now.close();
        }
      }
      for (Map.Entry<Snapshot, Reference> old : held.entrySet()) {
        Landscapes.assertHolds(old.getKey(), old.getValue());
      }
    }
  }

  private static void changeAndReadBack(Random random, Edit edit, Reference model) {
    for (int changes = random.nextInt(4); changes > 0; changes--) {
      Landscapes.change(random, edit, model);
    }
    Landscapes.assertHolds(edit, model);
  }

  private static void changeAndThrow(Random random, Edit edit, Reference model) throws IOException {
    Landscapes.change(random, edit, model);
    throw new IOException("abort");
  }
}
