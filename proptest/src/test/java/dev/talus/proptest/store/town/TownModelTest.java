package dev.talus.proptest.store.town;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.Store;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Long random histories of a town, by two writers, against a map for each revision. */
@Campaign
class TownModelTest {
  private static final int EDITS = 120;

  @Property(seed = "81", tries = 2, shrinking = ShrinkingMode.OFF)
  void everyRevisionAndEveryListOfChangesIsTheModels(@ForAll long seed) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path folder = scratch.path().resolve("world");
      TownModel model = new TownModel(new Random(seed));
      try (World first = World.create(folder, Grid.of(2, 2), edit -> model.change(edit, 2500));
          World second = World.open(folder);
          World reader = World.openReadOnly(folder)) {
        List<Snapshot> held = new ArrayList<>();
        for (int n = 0; n < EDITS; n++) {
          step(model, model.random.nextInt(5) == 0 ? second : first);
          // Held snapshots are not read until later, when their files must still be there.
          if (model.random.nextInt(8) == 0) {
            held.add((n % 2 == 0 ? reader : first).snapshot());
          }
          if (held.size() > 3) {
            check(model, held.remove(model.random.nextInt(held.size())));
          }
          if (model.random.nextInt(4) == 0) {
            check(model, reader.snapshot());
          }
          Coverage.atLeast(20, "folders with many tables", files(folder, "town-").size() > 3);
        }
        held.reversed().forEach(old -> check(model, old));
        first.compact();
        model.changeNothing();
        assertOnlyUsedFiles(folder, model);
        assertBackupIsWhole(model, reader, scratch.path().resolve("copy"));
      }
    }
  }

  /** With one writer and no snapshot, a file goes in the very edit that stops using it. */
  @Property(seed = "82", tries = 2, shrinking = ShrinkingMode.OFF)
  void filesAreFreedAsSoonAsTheyAreUnused(@ForAll long seed) throws IOException {
    TownModel model = new TownModel(new Random(seed));
    try (Scratch scratch = new Scratch();
        World world =
            World.create(scratch.path(), Grid.of(2, 2), edit -> model.change(edit, 400))) {
      for (int n = 0; n < EDITS / 2; n++) {
        int before = files(scratch.path(), "mesh-").size();
        step(model, world);
        assertOnlyUsedFiles(scratch.path(), model);
        Coverage.atLeast(
            5, "edits that free a mesh", files(scratch.path(), "mesh-").size() < before);
      }
    }
  }

  private static void step(TownModel model, World writer) {
    int kind = model.random.nextInt(20);
    if (kind == 0) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () ->
                  writer.edit(
                      edit -> {
                        edit.place(Placement.of(Mesh.box(9, 9, 9)));
                        edit.remove(Long.MAX_VALUE);
                      }));
    } else if (kind == 1) {
      writer.edit(edit -> edit.setProperty("step", "taken"));
      model.changeNothing();
    } else {
      writer.edit(edit -> model.change(edit, kind < 5 ? 40 : model.random.nextInt(1, 4)));
    }
  }

  /** Also closes the snapshot. */
  private static void check(TownModel model, Snapshot snapshot) {
    try (Snapshot now = snapshot) {
      model.assertHolds(now);
      for (int n = 0; n < 3; n++) {
        int back = n == 0 ? 1 : model.random.nextInt((int) now.revision() + 1);
        model.assertChanges(now, now.revision() - back);
      }
    }
  }

  private static void assertOnlyUsedFiles(Path folder, TownModel model) {
    assertThat(files(folder, "mesh-").stream().filter(name -> name.endsWith(".triangles")))
        .hasSize(model.meshes().size());
    assertThat(files(folder, "mesh-").stream().filter(name -> name.endsWith(".index")))
        .hasSize((int) model.meshes().stream().filter(mesh -> mesh.triangleCount() > 256).count());
    try (Store store = Store.openReadOnly(folder);
        Revision newest = store.pinNewest()) {
      assertThat(files(folder, "town-")).hasSameSizeAs(newest.town().segments()).hasSizeLessThan(6);
    }
  }

  private static void assertBackupIsWhole(TownModel model, World world, Path copy) {
    try (Snapshot now = world.snapshot()) {
      now.backup(copy);
    }
    try (World restored = World.openReadOnly(copy)) {
      restored.verify();
      check(model, restored.snapshot());
    }
  }

  private static List<String> files(Path folder, String prefix) {
    return Stream.of(folder.toFile().list()).filter(name -> name.startsWith(prefix)).toList();
  }
}
