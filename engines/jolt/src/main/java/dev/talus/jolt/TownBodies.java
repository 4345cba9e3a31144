package dev.talus.jolt;

import com.github.stephengold.joltjni.ShapeRefC;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.LongStream;

/** A body for each stored placement in the region. */
final class TownBodies {
  private record Held(Placement placement, SharedMesh mesh, int body) {}

  private final StaticBodies bodies;
  private final JoltOptions options;
  private final Map<Long, Held> held = new LinkedHashMap<>();
  private final Map<Integer, Long> placementOfBody = new HashMap<>();
  private final Map<Mesh, SharedMesh> meshes = new HashMap<>();

  /** Kept to the end of an update, since another placement may take them over. */
  private final List<Mesh> maybeUnused = new ArrayList<>();

  TownBodies(StaticBodies bodies, JoltOptions options) {
    this.bodies = bodies;
    this.options = options;
  }

  long placementOf(int body) {
    return placementOfBody.getOrDefault(body, Placement.NONE);
  }

  OptionalInt bodyOf(long id) {
    Held found = held.get(id);
    return found == null ? OptionalInt.empty() : OptionalInt.of(found.body);
  }

  /** Compares every placement in a region with its body. */
  void reload(Snapshot now, Box region) {
    Map<Long, Placement> wanted = new LinkedHashMap<>(now.placementsIn(region));
    wanted.entrySet().removeIf(it -> Movers.isMover(it.getKey()) || !wants(it.getValue(), region));
    apply(List.copyOf(held.keySet()), wanted, region);
  }

  void update(Snapshot now, Changes changes, Box region) {
    List<Long> changed = new ArrayList<>();
    LongStream.concat(Arrays.stream(changes.placed()), Arrays.stream(changes.moved()))
        .forEach(changed::add);
    Map<Long, Placement> wanted = new LinkedHashMap<>();
    for (long id : changed) {
      now.placement(id).filter(it -> wants(it, region)).ifPresent(it -> wanted.put(id, it));
    }
    Arrays.stream(changes.removedAmong(held.keySet())).forEach(changed::add);
    apply(changed, wanted, region);
  }

  private boolean wants(Placement placement, Box region) {
    return (placement.layers() & options.layers) != 0 && placement.bounds().intersects(region);
  }

  /** Removes those of some ids that are not wanted, and adds or changes the wanted. */
  private void apply(List<Long> ids, Map<Long, Placement> wanted, Box region) {
    try {
      ids.stream().filter(id -> !wanted.containsKey(id)).forEach(id -> remove(id, region));
      int missing = (int) wanted.keySet().stream().filter(id -> !held.containsKey(id)).count();
      bodies.requireRoom(missing, "placements");
      wanted.forEach((id, placement) -> put(id, placement, region));
    } finally {
      freeUnusedMeshes();
    }
  }

  private void put(long id, Placement placement, Box region) {
    Held old = held.get(id);
    if (old != null && old.placement.equals(placement)) {
      return;
    }
    bodies.disturb(placement.bounds());
    if (old != null && sameButForPose(old.placement, placement)) {
      bodies.disturb(old.placement.bounds());
      bodies.move(
          old.body, old.mesh.position(placement, options.origin), SharedMesh.rotation(placement));
      held.put(id, new Held(placement, old.mesh, old.body));
    } else {
      remove(id, region);
      add(id, placement);
    }
  }

  private static boolean sameButForPose(Placement a, Placement b) {
    return a.mesh().equals(b.mesh())
        && Arrays.equals(a.scales(), b.scales())
        && a.layers() == b.layers()
        && a.collision() == b.collision()
        && a.name().equals(b.name());
  }

  private void add(long id, Placement placement) {
    SharedMesh mesh = meshes.computeIfAbsent(placement.mesh(), SharedMesh::new);
    maybeUnused.add(placement.mesh());
    try (ShapeRefC shape = mesh.scaledFor(placement)) {
      if (shape != null) {
        int body =
            bodies.add(
                shape,
                mesh.position(placement, options.origin),
                SharedMesh.rotation(placement),
                settings -> options.placementSettings.accept(placement, settings));
        mesh.users++;
        held.put(id, new Held(placement, mesh, body));
        placementOfBody.put(body, id);
      }
    }
  }

  /** What sleeps on a placement that the region has left behind stays asleep. */
  private void remove(long id, Box region) {
    Held old = held.remove(id);
    if (old != null) {
      release(old);
      if (old.placement.bounds().intersects(region)) {
        bodies.disturb(old.placement.bounds());
      }
    }
  }

  private void release(Held old) {
    bodies.remove(old.body);
    placementOfBody.remove(old.body);
    old.mesh.users--;
    maybeUnused.add(old.placement.mesh());
  }

  private void freeUnusedMeshes() {
    for (Mesh key : maybeUnused) {
      SharedMesh mesh = meshes.get(key);
      if (mesh != null && mesh.users == 0) {
        meshes.remove(key);
        mesh.close();
      }
    }
    maybeUnused.clear();
  }

  void clear() {
    held.values().forEach(this::release);
    held.clear();
    freeUnusedMeshes();
  }
}
