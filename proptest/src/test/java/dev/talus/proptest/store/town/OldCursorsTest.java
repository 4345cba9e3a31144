package dev.talus.proptest.store.town;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.talus.Changes;
import dev.talus.Collision;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownDraft;
import dev.talus.internal.town.TriangleMesh;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Churn;
import dev.talus.proptest.support.Coverage;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A town forgets old removals, and still serves every cursor. */
@Campaign
class OldCursorsTest {
  private static final int LEAST = 12;
  private static final int MOST_CHANGES = 20;
  private static final Placement CRATE = Placement.of(Mesh.box(1, 1, 1));
  private static final TriangleMesh FACE =
      TriangleMesh.of(new double[] {0, 0, 0, 1, 0, 0, 0, 1, 0}, new int[] {0, 1, 2}, new int[1]);

  /** For each revision, a map from ids to their layers, which stand for the whole placement. */
  private final List<Map<Long, Integer>> revisions = new ArrayList<>();

  private final List<Long> removalsSoFar = new ArrayList<>();

  @Property(seed = "83", tries = 2, shrinking = ShrinkingMode.OFF)
  void aCursorOfAnyAgeCatchesUpAndTheTownStaysSmall(@ForAll long seed) {
    Random random = new Random(seed);
    revisions.clear();
    revisions.add(Map.of());
    removalsSoFar.clear();
    removalsSoFar.add(0L);
    Town town = Town.remembering(LEAST);
    int most = LEAST;
    for (int revision = 1; revision <= 300; revision++) {
      town = edited(town, random);
      if (random.nextInt(50) == 0) {
        town = town.mergedFrom(0, revision); // As a backup does.
      }
      most = Math.max(most, revisions.getLast().size());
      assertThat(town.segments().getFirst().table().removed().size())
          .isLessThanOrEqualTo(most + MOST_CHANGES);
      assertCatchesUp(town, revision - 1);
      assertCatchesUp(town, Math.max(0, revision - random.nextInt(60)));
      assertCatchesUp(town, random.nextInt(revision));
    }
  }

  /** Most ids are new and some lie far apart. The others come back. */
  private Town edited(Town town, Random random) {
    TownDraft draft = new TownDraft(town, revisions.size());
    Map<Long, Integer> model = new TreeMap<>(revisions.getLast());
    Set<Long> touched = new HashSet<>();
    for (int left = random.nextInt(9) == 0 ? MOST_CHANGES : 2; left > 0; left--) {
      PlacedMesh placed = new PlacedMesh(FACE, Pose.IDENTITY, Collision.BOTH, random.nextInt(), "");
      long id;
      if (random.nextInt(120) < model.size()) {
        id = List.copyOf(model.keySet()).get(random.nextInt(model.size()));
        draft.remove(id);
        model.remove(id);
      } else {
        if (random.nextBoolean()) {
          id = draft.place(placed);
        } else {
          id = random.nextLong(1, 30) << (random.nextBoolean() ? 0 : 50);
          draft.put(id, placed);
        }
        model.put(id, placed.layers());
      }
      touched.add(id);
    }
    touched.removeAll(model.keySet());
    removalsSoFar.add(removalsSoFar.getLast() + touched.size());
    revisions.add(model);
    return draft.result();
  }

  private void assertCatchesUp(Town town, int seen) {
    Map<Long, Integer> held = new HashMap<>(revisions.get(seen));
    boolean known = town.knowsRemovedAfter(seen);
    if (known) {
      Arrays.stream(town.removedAfter(seen)).forEach(held::remove);
    } else {
      assertThat(removalsSoFar.getLast() - removalsSoFar.get(seen + 1))
          .isGreaterThanOrEqualTo(LEAST);
      held.keySet().removeIf(id -> town.history(id) == null);
    }
    LongStream.concat(Arrays.stream(town.placedAfter(seen)), Arrays.stream(town.movedAfter(seen)))
        .forEach(id -> held.put(id, town.get(id).layers()));
    assertThat(held).isEqualTo(revisions.getLast());
    Coverage.atLeast(15, "cursors that are too old", !known);
    Coverage.atLeast(15, "older cursors that are served", known && seen < revisions.size() - 9);
  }

  @Test
  void theFilesLevelOffAndAnOldCursorLearnsWhatToDrop(@TempDir Path folder) {
    Path place = folder.resolve("world");
    long far = 1L << 60;
    try (World world = World.create(place, Grid.of(40, 40));
        World reader = World.openReadOnly(place)) {
      world.publish(edit -> edit.fillHeights(1, 1, 1, 1, 5));
      Cursor seen =
          new Cursor(
              world.identity(),
              world.publish(
                  edit -> LongStream.of(1, 2, 3, 4, far).forEach(n -> edit.put(n, CRATE))));
      world.publish(edit -> LongStream.of(2, 4, far).forEach(edit::remove));
      for (int round = 0; round < 8; round++) {
        world.edit(edit -> Churn.placeAndRemove(edit, Churn.REMEMBERED / 4));
        assertThat(townBytes(place)).isLessThan(24L * Churn.REMEMBERED + 1000);
      }
      world.publish(edit -> LongStream.of(3, 4).forEach(n -> edit.put(n, CRATE.at(1, 1, 1))));
      try (Snapshot now = reader.snapshot()) {
        assertCatchesUp(now, seen.revision(), far);
        now.backup(folder.resolve("copy"));
      }
      try (World copy = World.openReadOnly(folder.resolve("copy"));
          Snapshot now = copy.snapshot()) {
        assertCatchesUp(now, seen.revision(), far);
      }
    }
  }

  private static long townBytes(Path world) {
    return Stream.of(world.toFile().listFiles((_, name) -> name.startsWith("town-")))
        .mapToLong(File::length)
        .sum();
  }

  private static void assertCatchesUp(Snapshot now, long seen, long far) {
    Set<Long> held = Set.of(1L, 2L, 3L, 4L, far, Movers.create().add(CRATE));
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), seen));
    assertThat(changes.startsAfresh()).isFalse();
    assertThat(changes.patches()).isEmpty();
    assertThat(changes.placed()).containsExactly(4);
    assertThat(changes.moved()).containsExactly(3);
    assertThat(changes.removedAmong(held)).containsExactly(2, far);
    assertThat(changes.knowsRemoved()).isFalse();
    assertThatIllegalStateException().isThrownBy(changes::removed).withMessageContaining("Among");

    Changes afresh = now.changedSince(Cursor.NONE);
    assertThat(afresh.removed()).isEmpty();
    assertThat(afresh.removedAmong(held)).containsExactly(2, far);
    // The removals of this cursor's last four edits are all that is remembered.
    Cursor recent = new Cursor(now.cursor().world(), now.revision() - 5);
    assertThat(now.changedSince(recent).knowsRemoved()).isTrue();
  }
}
