package dev.talus.proptest.store.town;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Edit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Terrain;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Coverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes random changes to a town, and remembers every revision. Each id has a spot of its own, so a
 * probe there tells which version of its placement an index has.
 */
final class TownModel {
  /** A placement, and the revisions in which its id last came to be and last changed. */
  private record Entry(Placement placement, long placed, long changed) {}

  /** The first is common, the next is large enough for an index, and the others come and go. */
  private static final List<Mesh> MESHES =
      IntStream.range(0, 12)
          .mapToObj(
              n ->
                  n == 1
                      ? new Buildings().sheet(12, 0.1, (_, _) -> 1).floor(-1, -1, 1, 1, 2).mesh()
                      : Mesh.box(1, 1, 1 + n))
          .toList();

  final Random random;

  private final List<NavigableMap<Long, Entry>> revisions =
      new ArrayList<>(List.of(new TreeMap<>()));
  private final Set<Long> putBack = new HashSet<>();
  private long nextId = 1;

  TownModel(Random random) {
    this.random = random;
  }

  void changeNothing() {
    revisions.add(revisions.getLast());
  }

  Set<Mesh> meshes() {
    return revisions.getLast().values().stream()
        .map(entry -> entry.placement.mesh())
        .collect(Collectors.toSet());
  }

  void change(Edit edit, int changes) {
    NavigableMap<Long, Entry> town = new TreeMap<>(revisions.getLast());
    for (int n = 0; n < changes; n++) {
      boolean bulk = changes > 3;
      long id = bulk ? random.nextLong(1, nextId + 1) : likelyId(town);
      int kind = random.nextInt(changes > 100 ? 30 : 6);
      if (kind < 2 && town.containsKey(id)) {
        edit.remove(id);
        town.remove(id);
      } else if (kind < 4 && town.containsKey(id)) {
        edit.move(id, record(town, id, bulk));
      } else if (kind < 5) {
        id = kind == 4 ? nextId + random.nextInt(3) : id;
        if (id < nextId) {
          putBack.add(id);
        }
        edit.put(id, record(town, id, bulk));
      } else {
        id = nextId;
        assertThat(edit.place(record(town, id, bulk))).isEqualTo(id);
      }
      if (random.nextInt(bulk ? 50 : 2) == 0) {
        assertSees(edit, town, id);
      }
    }
    revisions.add(town);
  }

  /** Often one with a rare mesh, so that meshes lose their last placement. */
  private long likelyId(NavigableMap<Long, Entry> town) {
    List<Long> rare =
        town.keySet().stream()
            .filter(id -> !town.get(id).placement.mesh().equals(MESHES.getFirst()))
            .toList();
    return rare.isEmpty() || random.nextInt(4) == 0
        ? random.nextLong(1, nextId + 1)
        : rare.get(random.nextInt(rare.size()));
  }

  private Placement record(NavigableMap<Long, Entry> town, long id, boolean bulk) {
    Mesh mesh = MESHES.get(bulk || random.nextBoolean() ? 0 : random.nextInt(MESHES.size()));
    Placement placement =
        Placement.of(mesh)
            .at(x(id), y(id), random.nextInt(1, 1000))
            .withLayers(random.nextInt() | 1)
            .withName(random.nextInt(9) == 0 ? "Tür " + id : "");
    if (random.nextInt(20) == 0) {
      placement = placement.withRotation(0, 0, random.nextGaussian(), 1).withScale(-1, 0.5, 1);
    }
    Entry before = revisions.getLast().get(id);
    long revision = revisions.size();
    town.put(id, new Entry(placement, before == null ? revision : before.placed, revision));
    nextId = Math.max(nextId, id + 1);
    return placement;
  }

  private static double x(long id) {
    return 10 + 4 * (id % 64);
  }

  private static double y(long id) {
    return 10 + 4 * Math.floorDiv(id, 64);
  }

  private static void assertSees(Terrain terrain, Map<Long, Entry> town, long id) {
    Optional<Placement> expected = Optional.ofNullable(town.get(id)).map(Entry::placement);
    assertThat(terrain.placement(id)).isEqualTo(expected);
    assertThat(Float.valueOf(terrain.ground(Probe.collisionDown(), x(id), y(id))))
        .isEqualTo(Float.valueOf(top(town, id)));
    assertThat(terrain.placementsIn(Box.of(x(id), y(id), x(id), y(id))).values())
        .containsExactlyElementsOf(expected.stream().toList());
  }

  private static float top(Map<Long, Entry> town, long id) {
    if (!town.containsKey(id)) {
      return Float.NaN;
    }
    Placement placement = town.get(id).placement;
    int number = MESHES.indexOf(placement.mesh());
    return (float) (placement.z() + (number == 1 ? 2 : (1 + number) / 2.0));
  }

  void assertHolds(Snapshot now) {
    NavigableMap<Long, Entry> town = revisions.get((int) now.revision());
    SortedMap<Long, Placement> placements = now.placements();
    assertThat(placements.size()).isEqualTo(town.size());
    for (long id = 1; id < nextId; id++) {
      float top = top(town, id);
      boolean right =
          Float.compare(now.ground(Probe.collisionDown(), x(id), y(id)), top) == 0
              && Float.compare(2000 - now.cast(x(id), y(id), 2000, 0, 0, -1, 3000), top) == 0
              && (!town.containsKey(id) || town.get(id).placement.equals(placements.get(id)));
      if (!right) {
        throw new AssertionError("revision " + now.revision() + " has a wrong placement " + id);
      }
    }
    assertSees(now, town, random.nextLong(1, nextId));
  }

  void assertChanges(Snapshot now, long seen) {
    NavigableMap<Long, Entry> before = revisions.get((int) seen);
    NavigableMap<Long, Entry> after = revisions.get((int) now.revision());
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), seen));
    assertThat(changes.placed()).isEqualTo(ids(after, id -> after.get(id).placed > seen));
    assertThat(changes.moved())
        .isEqualTo(ids(after, id -> after.get(id).placed <= seen && after.get(id).changed > seen));
    // Only an id that came back may be listed although it was away at the cursor.
    long[] removed =
        Arrays.stream(changes.removed())
            .filter(id -> before.containsKey(id) || after.containsKey(id) || !putBack.contains(id))
            .toArray();
    assertThat(removed).isEqualTo(ids(before, id -> !after.containsKey(id)));
    Coverage.atLeast(30, "lists with a removal", removed.length > 0);
  }

  private static long[] ids(NavigableMap<Long, Entry> town, LongPredicate wanted) {
    return town.keySet().stream().mapToLong(id -> id).filter(wanted).toArray();
  }
}
