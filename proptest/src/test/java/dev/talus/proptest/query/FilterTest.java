package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Box;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** A query with a filter answers as one without does, in a world that lacks what it leaves out. */
@Campaign
class FilterTest {
  private static final int ALL = -1;

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  @Property(seed = "71", tries = 14, shrinking = ShrinkingMode.OFF)
  void otherLayersAreAsIfTheyWereNotThere(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 150);
    TownQueries queries = new TownQueries(town);
    int mask = RandomTown.someLayers(town.random);
    Coverage.atLeast(15, "masks without the terrain", (mask & 1) == 0);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build);
        Snapshot whole = world.snapshot()) {
      world.edit(
          edit -> {
            whole.placements().entrySet().stream()
                .filter(entry -> (entry.getValue().layers() & mask) == 0)
                .forEach(entry -> edit.remove(entry.getKey()));
            if ((mask & 1) == 0) {
              edit.fillHoles(0, 0, town.grid.columns() - 1, town.grid.rows() - 1, true);
            }
          });
      try (Snapshot part = world.snapshot()) {
        List<List<Object>> filtered = queries.all(whole, mask);
        TownQueries.assertSame(filtered, queries.all(part, ALL));
        List<List<Object>> plain = queries.all(whole, ALL);
        Coverage.atLeast(
            10, "answers that differ", plain.size(), k -> !plain.get(k).equals(filtered.get(k)));
        Box all = Box.of(-1e9, -1e9, 1e9, 1e9);
        assertThat(whole.triangles(all, mask)).isEqualTo(part.triangles(all));
      }
    }
  }

  @Property(seed = "72", tries = 10, shrinking = ShrinkingMode.OFF)
  void eachRayAndBodyPassesThroughItsOwnIgnoredPlacement(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 300);
    TownQueries queries = new TownQueries(town);
    long[] none = new long[queries.count];
    long[] ignored = town.random.longs(queries.count, 0, 3).toArray();
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build);
        Snapshot whole = world.snapshot()) {
      List<List<Object>> rays = queries.rays(whole, ALL, ignored);
      List<List<Object>> walks = queries.walks(whole, ALL, ignored);
      List<List<Object>> plainRays = queries.rays(whole, ALL, none);
      List<List<Object>> plainWalks = queries.walks(whole, ALL, none);
      Coverage.atLeast(
          1, "rays that differ", rays.size(), k -> !rays.get(k).equals(plainRays.get(k)));
      Coverage.atLeast(
          1, "walks that differ", walks.size(), k -> !walks.get(k).equals(plainWalks.get(k)));
      for (long id : new long[] {Placement.NONE, 1, 2}) {
        world.edit(
            edit -> {
              whole.placements().forEach(edit::put);
              edit.placement(id).ifPresent(_ -> edit.remove(id));
            });
        try (Snapshot without = world.snapshot()) {
          TownQueries.assertSame(
              only(rays, ignored, id), only(queries.rays(without, ALL, none), ignored, id));
          TownQueries.assertSame(
              only(walks, ignored, id), only(queries.walks(without, ALL, none), ignored, id));
        }
      }
    }
  }

  private static List<List<Object>> only(List<List<Object>> answers, long[] ignored, long id) {
    return IntStream.range(0, ignored.length)
        .filter(k -> ignored[k] == id)
        .mapToObj(answers::get)
        .toList();
  }

  @Property(seed = "73", tries = 12, shrinking = ShrinkingMode.OFF)
  void aBoxYieldsThePlacementsAndTrianglesThatReachIntoIt(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 12);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build);
        Snapshot now = world.snapshot()) {
      Soup soup = new Soup().with(RayTest.terrainOf(now)).with(now.placements());
      for (int k = 0; k < town.xs.length; k += 2) {
        Box box =
            k % 3 == 0
                ? Box.of(town.xs[k], town.ys[k], town.xs[k + 1], town.ys[k + 1])
                : Box.of(
                    town.xs[k],
                    town.ys[k],
                    town.zs[k],
                    town.xs[k + 1],
                    town.ys[k + 1],
                    town.zs[k + 1]);
        List<Soup.Face> near = soup.faces.stream().filter(face -> isNear(face, box)).toList();
        List<Soup.Face> inside = near.stream().filter(face -> surelyReaches(face, box)).toList();
        Soup found = new Soup().with(Map.of(1L, Placement.of(now.triangles(box))));
        assertAmong(inside, found.faces);
        assertAmong(found.faces, near);
        assertThat(found.faces.size()).isBetween(inside.size(), near.size());
        List<Long> ids =
            inside.stream().map(Soup.Face::placement).filter(id -> id != Placement.NONE).toList();
        Coverage.atLeast(30, "boxes with some of the town", !ids.isEmpty());
        assertThat(now.placementsIn(box).keySet().containsAll(ids)).isTrue();
        now.placementsIn(box)
            .values()
            .forEach(p -> assertThat(p.bounds().intersects(box)).isTrue());
      }
    }
  }

  /** Tries a lattice of points on the face. */
  private static boolean surelyReaches(Soup.Face face, Box box) {
    for (int u = 0; u <= 16; u++) {
      for (int v = 0; u + v <= 16; v++) {
        Soup.Vec p =
            face.a()
                .times(u)
                .plus(face.b().times(v))
                .plus(face.c().times(16 - u - v))
                .times(1 / 16.0);
        if (box.intersects(Box.of(p.x(), p.y(), p.z(), p.x(), p.y(), p.z()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isNear(Soup.Face face, Box box) {
    return overlap(box.minX(), box.maxX(), face.a().x(), face.b().x(), face.c().x())
        && overlap(box.minY(), box.maxY(), face.a().y(), face.b().y(), face.c().y())
        && overlap(box.minZ(), box.maxZ(), face.a().z(), face.b().z(), face.c().z());
  }

  private static boolean overlap(double least, double greatest, double a, double b, double c) {
    return Math.max(a, Math.max(b, c)) >= least && Math.min(a, Math.min(b, c)) <= greatest;
  }

  private static void assertAmong(List<Soup.Face> some, List<Soup.Face> all) {
    Map<Integer, List<Soup.Face>> byMaterial =
        all.stream().collect(Collectors.groupingBy(Soup.Face::material));
    for (Soup.Face face : some) {
      assertThat(
              byMaterial.getOrDefault(face.material(), List.of()).stream()
                  .anyMatch(other -> isSame(face, other)))
          .as(face::toString)
          .isTrue();
    }
  }

  private static boolean isSame(Soup.Face f, Soup.Face g) {
    return f.a().plus(f.b()).plus(f.c()).minus(g.a().plus(g.b()).plus(g.c())).length() < 1e-6
        && f.normal().dot(g.normal()) > 0.999;
  }
}
