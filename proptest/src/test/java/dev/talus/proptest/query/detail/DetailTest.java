package dev.talus.proptest.query.detail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Detail;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Meshes of random worlds, with every fold and steps of either sign. {@link MeshAudit} checks the
 * error, the winding, the holes and the seams of each.
 */
@Campaign
class DetailTest {
  /** Six worlds: one with each fold, and one with each fold and one step negative. */
  private static void onRandomWorlds(Random random, BiConsumer<Snapshot, Reference> check)
      throws IOException {
    for (Fold fold : Fold.values()) {
      for (int sign : new int[] {1, -1}) {
        Grid grid = Landscapes.grid(random).withFold(fold);
        double stepY = Math.copySign(grid.stepY(), sign * grid.stepX());
        Reference model = new Reference(grid.withStep(grid.stepX(), stepY));
        try (Scratch scratch = new Scratch();
            World world = World.create(scratch.path(), model.grid, e -> shape(random, e, model));
            Snapshot now = world.snapshot()) {
          check.accept(now, model);
        }
      }
    }
  }

  /** Swells that large triangles can follow, with some grain, and then changes of every kind. */
  private static void shape(Random random, Edit edit, Reference model) {
    Grid grid = model.grid;
    int rows = random.nextInt(4) > 0 ? grid.rows() : Math.ceilDiv(grid.rows(), 3);
    double length = random.nextDouble(4, 60);
    double grain = Math.pow(10, random.nextDouble(-3, 0));
    for (int n = 0; n < rows * grid.columns(); n++) {
      int i = n % grid.columns();
      int j = n / grid.columns();
      double swell = 10 * Math.sin(i / length + Math.cos(j / length)) * Math.cos(j / 41.0);
      model.heights[n] = (float) (swell + grain * random.nextDouble());
    }
    edit.setHeights(grid.firstI(), grid.firstJ(), grid.columns(), rows, model.heights);
    for (int n = random.nextInt(6); n > 0; n--) {
      Landscapes.change(random, edit, model);
    }
  }

  private static double error(Random random) {
    return Math.pow(10, random.nextDouble(-1.5, 1.5));
  }

  private static Area part(Random random, Grid grid) {
    int left = random.nextInt(grid.columns() / 2);
    int bottom = random.nextInt(grid.rows() / 2);
    return new Area(
        grid.firstI() + left,
        grid.firstJ() + bottom,
        grid.columns() - left - random.nextInt(grid.columns() / 2),
        grid.rows() - bottom - random.nextInt(grid.rows() / 2));
  }

  @Property(seed = "1", tries = 5)
  void aBoxStaysWithinItsError(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          Area area = random.nextBoolean() ? model.grid.area() : part(random, model.grid);
          double error = error(random);
          boolean materials = random.nextBoolean();
          Detail detail =
              Detail.within(error).withMaterials(materials).withExactOutline(random.nextBoolean());
          MeshAudit audit = new MeshAudit(model, materials);
          audit.add(now.mesh(area, detail), (_, _) -> error);
          audit.assertCoversExactly(area);
          Coverage.atLeast(26, "meshes that use their error", audit.worst > 0.9 * error);
        });
  }

  @Property(seed = "2", tries = 3)
  void theErrorGrowsOnlyAsTheDistanceAllows(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          Grid grid = model.grid;
          double x = grid.x(grid.firstI() + random.nextInt(-20, grid.columns()));
          double y = grid.y(grid.firstJ() + random.nextInt(-20, grid.rows()));
          double least = random.nextBoolean() ? 0 : error(random) / 10;
          double near = random.nextDouble(20) * Math.abs(grid.stepX());
          double growth = error(random) / 50 / Math.abs(grid.stepX());
          Detail detail = Detail.within(least).withViewpoint(x, y, near, growth);
          MeshAudit audit = new MeshAudit(model, true);
          audit.add(
              now.meshAround(x, y, Double.POSITIVE_INFINITY, detail),
              (px, py) -> least + growth * Math.max(0, Math.hypot(px - x, py - y) - near));
          audit.assertCoversExactly(grid.area());
        });
  }

  @Property(seed = "3", tries = 3)
  void pagesAtDifferentErrorsMeetWithoutCracks(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          MeshAudit audit = new MeshAudit(model, true);
          try (PageWindow window = PageWindow.of(Double.POSITIVE_INFINITY)) {
            window.moveTo(now, 0, 0);
            for (Area page : window.pages()) {
              double error = random.nextInt(8) == 0 ? 0 : error(random);
              audit.add(now.mesh(page, Detail.within(error)), (_, _) -> error);
            }
          }
          audit.assertCoversExactly(model.grid.area());
        });
  }

  @Property(seed = "4", tries = 3)
  void boxesAtDifferentErrorsMeetWithoutCracks(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          Grid grid = model.grid;
          double x = grid.x(grid.firstI() + random.nextInt(grid.columns()));
          double y = grid.y(grid.firstJ() + random.nextInt(grid.rows()));
          MeshAudit audit = new MeshAudit(model, true);
          for (double farX : new double[] {-1e30, 1e30}) {
            for (double farY : new double[] {-1e30, 1e30}) {
              double error = error(random);
              audit.add(now.mesh(x, y, farX, farY, Detail.within(error)), (_, _) -> error);
            }
          }
          audit.assertCoversExactly(grid.area());
        });
  }

  @Property(seed = "5", tries = 3)
  void errorZeroGivesTheTerrainsOwnTriangles(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          Area area = part(random, model.grid);
          MeshAudit audit = new MeshAudit(model, true);
          audit.add(now.mesh(area, Detail.within(0)), (_, _) -> 0);
          audit.assertCoversExactly(area);
          assertThat(audit.onlyHalfCells).isTrue();
        });
  }

  @Property(seed = "6", tries = 2)
  void theTrianglesInABoxAreTheTerrainsOwn(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    onRandomWorlds(
        random,
        (now, model) -> {
          Grid grid = model.grid;
          Area area = part(random, grid);
          // From the middle of the area's first cell to the middle of its last.
          Box box =
              Box.of(
                  grid.x(area.i()) + grid.stepX() / 2,
                  grid.y(area.j()) + grid.stepY() / 2,
                  grid.x(area.i() + area.columns() - 1) - grid.stepX() / 2,
                  grid.y(area.j() + area.rows() - 1) - grid.stepY() / 2);
          MeshAudit audit = new MeshAudit(model, true);
          audit.add(now.triangles(box), (_, _) -> 0);
          audit.assertCoversExactly(area);
          assertThat(audit.onlyHalfCells).isTrue();
        });
  }
}
