package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Cursor;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.Model;
import dev.talus.proptest.store.rig.Sectors;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

/** Random histories of a world with two writers, against plain arrays. */
@Campaign
class ModelTest {
  enum Kind {
    EDIT,
    PUBLISH,
    FLUSH,
    ABORT,
    HOLD,
    RELEASE,
    REOPEN,
    COMPACT,
    MOVE_TO_A_BACKUP
  }

  record Action(Kind kind, int seed) {}

  @Provide
  Arbitrary<List<Action>> histories() {
    Arbitrary<Kind> kinds =
        Arbitraries.frequency(
            Tuple.of(8, Kind.EDIT),
            Tuple.of(12, Kind.PUBLISH),
            Tuple.of(2, Kind.FLUSH),
            Tuple.of(3, Kind.ABORT),
            Tuple.of(7, Kind.HOLD),
            Tuple.of(3, Kind.RELEASE),
            Tuple.of(2, Kind.REOPEN),
            Tuple.of(2, Kind.COMPACT),
            Tuple.of(1, Kind.MOVE_TO_A_BACKUP));
    return Combinators.combine(kinds, Arbitraries.integers())
        .as(Action::new)
        .list()
        .ofMinSize(10)
        .ofMaxSize(60);
  }

  @Property(tries = 10, seed = "4")
  void aWorldIsItsModel(
      @ForAll @IntRange(min = 120, max = 270) int columns,
      @ForAll @IntRange(min = 2, max = 150) int rows,
      @ForAll("histories") List<Action> history)
      throws IOException {
    Grid grid = Grid.of(columns, rows).withFirstIndex(-70, 5).withDefaultHeight(2);
    try (Scratch scratch = new Scratch();
        History run = new History(scratch.path(), grid)) {
      history.forEach(run::take);
    }
  }

  private record Held(Snapshot snapshot, Model model, int writer) {}

  private static final class History implements AutoCloseable {
    private final World[] writers = new World[2];
    private final List<Held> held = new ArrayList<>();
    private final List<Cursor> cursors = new ArrayList<>(List.of(Cursor.NONE));
    private Path path;
    private Model model;

    History(Path scratch, Grid grid) {
      path = scratch.resolve("world");
      writers[0] = OnDisk.create(path, grid, new UnforcedDisk(), _ -> {});
      writers[1] = OnDisk.open(path, new UnforcedDisk());
      Model blank = new Model(grid);
      model = blank.next().commit(blank);
    }

    void take(Action action) {
      Random random = new Random(31L * action.seed() + model.revision);
      random.nextInt();
      int writer = random.nextInt(writers.length);
      World world = writers[writer];
      Model next = model.next();
      switch (action.kind()) {
        case EDIT -> committed(world.edit(edit -> change(edit, next, random)), next);
        case PUBLISH -> committed(world.publish(edit -> change(edit, next, random)), next);
        case FLUSH -> world.flush();
        case COMPACT -> committed(world.compact(), next);
        case ABORT ->
            assertThatThrownBy(() -> world.edit(edit -> abort(edit, next, random)))
                .isInstanceOf(CancellationException.class);
        case HOLD -> held.add(new Held(world.snapshot(), model, writer));
        case RELEASE -> {
          if (!held.isEmpty()) {
            held.remove(random.nextInt(held.size())).snapshot().close();
          }
        }
        case REOPEN -> reopen(writer);
        case MOVE_TO_A_BACKUP -> {
          path = path.resolveSibling("copy" + cursors.size());
          cursors.add(OnDisk.backup(world.snapshot(), path, new UnforcedDisk()));
          reopen(0);
          reopen(1);
        }
      }
      check(random);
    }

    private void committed(long revision, Model next) {
      assertThat(revision).isEqualTo(next.revision);
      model = next.commit(model);
    }

    private void reopen(int writer) {
      writers[writer].close();
      held.removeIf(old -> old.writer() == writer);
      writers[writer] = OnDisk.open(path, new UnforcedDisk());
      assertThat(writers[writer].verify()).isEqualTo(model.revision);
    }

    private void check(Random random) {
      try (Snapshot now = writers[random.nextInt(writers.length)].snapshot()) {
        model.assertIs(now);
        model.assertChanges(now, cursors.getLast());
        model.assertChanges(now, Sectors.any(cursors, random));
        cursors.add(now.cursor());
      }
      for (Held old : held) {
        old.model().assertIs(old.snapshot());
      }
      if (!held.isEmpty()) {
        Held old = Sectors.any(held, random);
        old.model().assertChanges(old.snapshot(), Sectors.any(cursors, random));
      }
    }

    @Override
    public void close() {
      Arrays.stream(writers).forEach(World::close);
    }
  }

  private static void abort(Edit edit, Model next, Random random) {
    change(edit, next, random);
    throw new CancellationException();
  }

  private static void change(Edit edit, Model next, Random random) {
    for (int n = random.nextInt(4); n > 0; n--) {
      changeTerrain(edit, next, random);
    }
    switch (random.nextInt(8)) {
      case 0 -> {
        String value = "ä" + random.nextInt(3);
        edit.setProperty("name", value);
        next.properties.put("name", value);
      }
      case 1 -> {
        edit.removeProperty("name");
        next.properties.remove("name");
      }
      case 2 -> {
        Placement house = new Buildings().slab(8, 0, 1 + random.nextInt(3)).placed();
        next.town.put(edit.place(house), house);
      }
      case 3 -> {
        if (!next.town.isEmpty()) {
          long id = Sectors.any(List.copyOf(next.town.keySet()), random);
          edit.remove(id);
          next.town.remove(id);
        }
      }
      default -> {}
    }
  }

  /** Values are few, so that some changes change nothing. */
  private static void changeTerrain(Edit edit, Model next, Random random) {
    Grid grid = next.grid;
    int what = random.nextInt(5);
    int value = random.nextInt(4);
    int width = what < 3 ? grid.columns() : grid.columns() - 1;
    int height = what < 3 ? grid.rows() : grid.rows() - 1;
    int left = nearABorder(width, random);
    int bottom = nearABorder(height, random);
    int reach = random.nextBoolean() ? 3 : 200;
    int columns = 1 + random.nextInt(Math.min(reach, width - left));
    int rows = 1 + random.nextInt(Math.min(reach, height - bottom));
    int i = grid.firstI() + left;
    int j = grid.firstJ() + bottom;
    switch (what) {
      case 0, 1 -> edit.fillHeights(i, j, columns, rows, (float) value);
      case 2 -> edit.setNoData(i, j, columns, rows);
      case 3 -> edit.fillMaterials(i, j, columns, rows, value);
      default -> edit.fillHoles(i, j, columns, rows, value < 2);
    }
    for (int from = bottom * width + left; from < (bottom + rows) * width; from += width) {
      switch (what) {
        case 0, 1 -> Arrays.fill(next.heights, from, from + columns, (float) value);
        case 2 -> Arrays.fill(next.heights, from, from + columns, Float.NaN);
        case 3 -> Arrays.fill(next.materials, from, from + columns, value);
        default -> Arrays.fill(next.holes, from, from + columns, value < 2);
      }
    }
  }

  private static int nearABorder(int size, Random random) {
    int step = Sectors.any(List.of(1, 16, 128), random);
    return Math.clamp(
        (long) random.nextInt(size) / step * step + random.nextInt(3) - 1, 0, size - 1);
  }
}
