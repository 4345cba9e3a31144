package dev.talus.recast;

import dev.talus.Box;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A level world from -7 to 7 m at altitude 0, and a mesh that follows it. */
final class Yard implements AutoCloseable {
  static final Box REGION = Box.of(-7, -7, 7, 7);
  static final Grid GRID = Grid.of(15, 15).withOrigin(-7, -7).withDefaultHeight(0).withClamp(false);

  final World world;
  final Navigation navigation;
  private final Walker walker;

  Yard(Path folder, Walker walker) {
    this.walker = walker;
    world = World.create(folder, GRID, _ -> {});
    navigation = Navigation.of(walker, REGION);
  }

  /** A box between two altitudes, centred on (x, y). */
  static Placement block(double x, double y, double width, double depth, double from, double to) {
    return Placement.of(Mesh.box(width, depth, to - from)).at(x, y, (from + to) / 2);
  }

  /** Edits the world, and returns how many tiles that built. */
  int edit(Consumer<Edit> change) {
    world.publish(change::accept);
    try (Snapshot now = world.snapshot()) {
      return navigation.update(now);
    }
  }

  /** Makes these the whole town. */
  void build(Iterable<Placement> town) {
    edit(
        edit -> {
          edit.placements().keySet().forEach(edit::remove);
          town.forEach(edit::place);
        });
  }

  /** A route, which a walker has followed if it was found. */
  Route route(double x, double y, double z, double toX, double toY, double toZ) {
    Route route = navigation.route(x, y, z, toX, toY, toZ);
    if (route.found()) {
      try (Snapshot now = world.snapshot()) {
        Follower.assertFollows(now, walker, route);
      }
    }
    return route;
  }

  /** From the west side to the east side, which are 10 m apart. */
  Route across() {
    return route(-5, 0, 0, 5, 0, 0);
  }

  @Override
  public void close() {
    world.close();
  }
}
