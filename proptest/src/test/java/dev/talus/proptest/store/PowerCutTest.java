package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.rig.PowerCutDisk;
import dev.talus.proptest.store.rig.PowerCutDisk.Moment;
import dev.talus.proptest.store.rig.Sectors;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.Steps.State;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Cuts the power before every write and force, and again during recovery. The property {@code
 * talus.cuts} says how many random outcomes to try at each point.
 */
@Campaign
class PowerCutTest {
  private static final int CUTS = Integer.getInteger("talus.cuts", Effort.size(1, 6));

  /** One in so many recoveries is itself cut at every point, starting with each test's fourth. */
  private static final int RECOVERIES_A_SWEEP = 40;

  private final Random random = new Random(Effort.seed());
  private int recoveries;

  /** Kept reachable, or they would lose their pins. */
  private final List<Snapshot> pins = new ArrayList<>();

  @Test
  void anEditThatAddsCopies() throws IOException {
    sweep(1, false, world -> world.edit(Steps::advance));
  }

  @Test
  void anEditThatReusesCopiesAndChangesTheTown() throws IOException {
    sweep(2, false, world -> world.edit(Steps::advance));
  }

  @Test
  void anEditThatGrowsTheFile() throws IOException {
    sweep(3, true, world -> world.edit(Steps::advance));
  }

  @Test
  void aCompaction() throws IOException {
    sweep(3, false, World::compact);
  }

  @Test
  void aCreation() throws IOException {
    sweepCreation(disk -> OnDisk.create(disk.directory, Steps.SMALL, disk, Steps::advance).close());
  }

  @Test
  void aBackup() throws IOException {
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), Steps.SMALL, Steps::advance);
        Snapshot now = world.snapshot()) {
      sweepCreation(disk -> OnDisk.backup(now, disk.directory, disk));
    }
  }

  /** Shows that these tests can fail. */
  @ParameterizedTest
  @ValueSource(strings = {"pages-1.map", "talus.control", "talus.partial", "world"})
  void withoutAnyOneOfTheForcesAnEditIsLost(String unforced) throws IOException {
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk disk =
          new PowerCutDisk(scratch.path(), Moment.EMPTY) {
            @Override
            public void force(Path file) throws IOException {
              if (!file.endsWith(unforced)) {
                super.force(file);
              }
            }

            @Override
            public void fsyncDirectory(Path forced) throws IOException {
              if (!forced.toRealPath().endsWith(unforced)) {
                super.fsyncDirectory(forced);
              }
            }
          };
      Moment end =
          disk.during(
                  () -> OnDisk.create(disk.directory, Steps.SMALL, disk, Steps::advance).close())
              .getLast();
      assertThatThrownBy(
              () -> {
                for (int n = 0; n < 20; n++) {
                  assertThat(end.cut(random).inspect()).isEqualTo(new State(1, 1));
                }
              })
          .isInstanceOfAny(WorldException.class, AssertionError.class);
    }
  }

  private void sweep(int steps, boolean pin, Consumer<World> action) throws IOException {
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk disk = new PowerCutDisk(scratch.path(), Moment.EMPTY);
      try (World world = OnDisk.create(disk.directory, Steps.SMALL, disk, Steps::advance)) {
        for (int step = 1; step < steps; step++) {
          if (pin) {
            pins.add(world.snapshot());
          }
          world.edit(Steps::advance);
        }
        State before = Steps.newest(world);
        List<Moment> moments = disk.during(() -> action.accept(world));
        State after = Steps.newest(world);
        assertThat(moments).hasSizeGreaterThan(10);
        assertThat(disk.directory.resolve("pages-2.map").toFile().exists()).isEqualTo(steps == 3);
        for (int point = 0; point < moments.size(); point++) {
          List<State> allowed =
              point == moments.size() - 1 ? List.of(after) : List.of(before, after);
          for (int n = 0; n < CUTS; n++) {
            Moment cut = moments.get(point).cut(random);
            State found = cut.inspect();
            assertThat(found).as("at point %s", point).isIn(allowed);
            // The other case is a killed writer, whose unforced writes a later cut can still undo.
            if ((point + n) % 3 == 0) {
              recover(cut, List.of(found));
            } else if ((point + n) % 3 == 1) {
              recover(moments.get(point), allowed);
            }
          }
        }
      }
    }
  }

  /**
   * First an edit that writes no page, which would publish any stamp left by the lost edit. Then
   * edits under pins, which need Chronicle's index to add copies.
   */
  private void recover(Moment start, List<State> allowedAtStart) throws IOException {
    boolean cutAgain = recoveries++ % RECOVERIES_A_SWEEP == 3;
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk disk = new PowerCutDisk(scratch.path(), start);
      try (World world = OnDisk.open(disk.directory, disk)) {
        State first = Steps.newest(world);
        assertThat(first).isIn(allowedAtStart);
        List<Moment> moments = disk.during(() -> world.edit(_ -> {}));
        State second = new State(first.revision() + 1, first.step());
        cutEach(cutAgain ? moments : List.of(Sectors.any(moments, random)), allowedAtStart, second);
        assertThat(moments.getLast().cut(random).inspect()).isEqualTo(second);
        if (cutAgain) {
          moments = disk.during(() -> world.edit(Steps::advance));
          cutEach(moments, List.of(second), Steps.newest(world));
        }
      }
      try (World world = OnDisk.open(disk.directory, new UnforcedDisk())) {
        Snapshot held = world.snapshot();
        int step = Steps.requireWhole(held).step();
        world.edit(Steps::advance);
        world.edit(Steps::advance);
        assertThat(Steps.requireWhole(held).step()).isEqualTo(step);
        assertThat(Steps.inspect(disk.directory).step()).isEqualTo(step + 2);
      }
    }
  }

  private void cutEach(List<Moment> moments, List<State> before, State after) throws IOException {
    List<State> allowed = new ArrayList<>(before);
    allowed.add(after);
    for (Moment moment : moments) {
      assertThat(moment.cut(random).inspect()).isIn(allowed);
    }
  }

  private void sweepCreation(Consumer<PowerCutDisk> creation) throws IOException {
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk disk = new PowerCutDisk(scratch.path(), Moment.EMPTY);
      List<Moment> moments = disk.during(() -> creation.accept(disk));
      assertThat(moments).hasSizeGreaterThan(10);
      for (int n = 0; n < 3 * CUTS; n++) {
        assertThat(moments.getLast().cut(random).inspect()).isEqualTo(new State(1, 1));
      }
      for (Moment moment : moments) {
        for (int n = 0; n < CUTS; n += 3) {
          requireWholeOrCreatable(moment.cut(random));
        }
      }
    }
  }

  private static void requireWholeOrCreatable(Moment cut) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path path = cut.writeTo(scratch.path());
      try {
        World.openReadOnly(path).close();
      } catch (WorldException e) {
        assertThat(e.reason()).isEqualTo(WorldException.Reason.NOT_A_WORLD);
        OnDisk.create(path, Steps.SMALL, new UnforcedDisk(), Steps::advance).close();
      }
      assertThat(Steps.inspect(path)).isEqualTo(new State(1, 1));
    }
  }
}
