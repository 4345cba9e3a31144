package dev.talus.bench.scene;

import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Requirement;
import dev.talus.io.MeshFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The worlds that queries are timed on. Each is made when it is first used. */
public enum Scene {
  /** The standard terrain alone. */
  TERRAIN("the terrain"),
  /** The standard terrain with 2,500 houses, each a mesh of its own with its own shape. */
  TOWN("the town"),
  /** As {@link #TOWN}, but every house is a placement of one mesh. */
  INSTANCED("the instanced town"),
  /** The triangles of {@link #TOWN} as one mesh. */
  MERGED("the town as one mesh"),
  /** The standard terrain with a house beyond two corners, so that it lies amid a town. */
  OPEN_COUNTRY("open country"),
  /** {@link Fixture#ALPS}. */
  ALPS("Mont Blanc"),
  /** {@link Fixture#NAV_TEST} on level terrain that just holds it. */
  NAV_TEST("`nav_test.obj`");

  private static final int NAV_TEST_SIZE = 97;

  private static final Memo<Scene, Heightfield> TERRAINS = new Memo<>(Scene::makeTerrain);
  private static final Memo<Scene, Town> TOWNS = new Memo<>(Scene::makeTown);
  private static final Memo<Scene, Path> DIRECTORIES =
      new Memo<>(scene -> scene.terrain().worldWith(scene.town().placements()));
  private static final Memo<Scene, Snapshot> SNAPSHOTS =
      new Memo<>(scene -> World.openReadOnly(scene.directory()).snapshot());

  private final String label;

  Scene(String label) {
    this.label = label;
  }

  /** What tables call this scene. */
  public String label() {
    return label;
  }

  public Requirement requirement() {
    return switch (this) {
      case ALPS -> Fixture.ALPS;
      case NAV_TEST -> Fixture.NAV_TEST;
      default -> Requirement.NONE;
    };
  }

  public Heightfield terrain() {
    return TERRAINS.get(this);
  }

  public Town town() {
    return TOWNS.get(this);
  }

  public Path directory() {
    return DIRECTORIES.get(this);
  }

  public Snapshot snapshot() {
    return town().placements().isEmpty() ? terrain().snapshot : SNAPSHOTS.get(this);
  }

  /** What the standard rays' heights and lengths are multiplied by to suit this scene's size. */
  double rayScale() {
    return switch (this) {
      case ALPS -> 10;
      case NAV_TEST -> 0.25;
      default -> 1;
    };
  }

  private Heightfield makeTerrain() {
    return switch (this) {
      case ALPS -> Heightfield.alps();
      case NAV_TEST -> Heightfield.level(NAV_TEST_SIZE);
      default -> Heightfield.standard();
    };
  }

  private Town makeTown() {
    return switch (this) {
      case TERRAIN, ALPS -> new Town(List.of());
      case TOWN -> Town.ofDifferentHouses(Town.HOUSES);
      case INSTANCED -> Town.ofOneHouse(Town.HOUSES);
      case MERGED -> TOWN.town().asOneMesh();
      case OPEN_COUNTRY -> {
        Placement house = Placement.of(House.standard());
        yield new Town(List.of(house.at(-100, -100, 0), house.at(1200, 1200, 0)));
      }
      case NAV_TEST -> new Town(List.of(Placement.of(read(Fixture.NAV_TEST)).at(31, 40, 3)));
    };
  }

  private static Mesh read(Fixture fixture) {
    try {
      return MeshFiles.read(fixture.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
