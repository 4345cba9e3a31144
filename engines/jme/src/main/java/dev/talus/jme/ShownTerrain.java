package dev.talus.jme;

import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Detail;
import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Rays;
import dev.talus.Snapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pages round the camera, each drawn with the detail that its distance calls for. */
final class ShownTerrain extends TileWindow {
  private static final int MAX_PAGES = 16_384;

  /** In cells: how far rounding may put a hit outside the grid. */
  private static final double SLACK = 1e-6;

  private static final class Page {
    final Node node;
    final BufferPool.Loan loan;
    final float[] outline;

    /** The least distance from the camera at which it is fine enough. */
    final double nearest;

    Page(Node node, BufferPool.Loan loan, float[] outline, double nearest) {
      this.node = node;
      this.loan = loan;
      this.outline = outline;
      this.nearest = nearest;
    }
  }

  final Node node;
  private final IntFunction<Material> palette;
  private final BufferPool pool;
  private final Map<Area, Page> pages = new HashMap<>();

  /** Pages whose normals an edit next door may have changed. */
  private final Set<Area> besideEdits = new HashSet<>();

  private double cameraX = Double.NaN;
  private double cameraY = Double.NaN;

  ShownTerrain(
      Supplier<Snapshot> snapshots, JmeView view, IntFunction<Material> palette, BufferPool pool) {
    super(view, Grid.PAGE_CELLS, MAX_PAGES);
    this.palette = palette;
    this.pool = pool;
    node = new RaycastNode("terrain", snapshots, view, Rays.Target.TERRAIN, this::pick);
  }

  @Override
  public void note(Changes changes) {
    for (Changes.Patch patch : changes.patches()) {
      Area area = patch.area();
      Area own = tileOf(area.i(), area.j());
      invalidate(own);
      // A page's normals need no sample that is only across a corner from it.
      for (int side = 0; side < 4 && patch.heightsChanged(); side++) {
        int i = area.i() + (side == 0 ? -1 : side == 1 ? area.columns() - 1 : 0);
        int j = area.j() + (side == 2 ? -1 : side == 3 ? area.rows() - 1 : 0);
        Area beside = tileOf(i, j);
        if (beside != null && !beside.equals(own)) {
          besideEdits.add(beside);
        }
      }
    }
  }

  @Override
  void review(Snapshot now, double x, double y) {
    for (Area area : besideEdits) {
      Page page = pages.get(area);
      if (page != null
          && isSettled(area)
          && !Arrays.equals(page.outline, new PageHeights(now, area).outline())) {
        invalidate(area);
      }
    }
    besideEdits.clear();
    if (x == cameraX && y == cameraY) {
      return;
    }
    cameraX = x;
    cameraY = y;
    if (view.growth > 0) {
      Grid grid = now.grid();
      double side = side(grid);
      pages.forEach(
          (area, page) -> {
            double distance = distance(grid, area);
            if (distance < page.nearest || distance > 4 * page.nearest + side) {
              invalidate(area);
            }
          });
    }
  }

  private static double side(Grid grid) {
    return Grid.PAGE_CELLS * Math.max(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
  }

  private double distance(Grid grid, Area page) {
    double dx = gap(cameraX, grid.x(page.i()), grid.x(page.i() + page.columns() - 1));
    double dy = gap(cameraY, grid.y(page.j()), grid.y(page.j() + page.rows() - 1));
    return Math.sqrt(dx * dx + dy * dy);
  }

  private static double gap(double position, double a, double b) {
    return Math.max(0, Math.max(Math.min(a, b) - position, position - Math.max(a, b)));
  }

  @Override
  void build(Snapshot now, Area area) {
    Grid grid = now.grid();
    // It then serves from half to twice this distance, so a camera that paces rebuilds nothing.
    double distance = distance(grid, area);
    double nearest = distance < side(grid) / 4 ? 0 : distance / 2;
    Mesh mesh = Rim.meshWithRim(now, area, Detail.within(view.error + view.growth * nearest));
    PageHeights heights = new PageHeights(now, area);
    BufferPool.Loan loan = pool.borrow();
    Node shown =
        mesh.triangleCount() == 0
            ? new Node()
            : new MaterialParts(
                    ShadedMesh.smooth(mesh, grid, heights, view), mesh.materials(), loan)
                .instantiate(palette);
    shown.setName("page " + area.i() + ", " + area.j());
    drop(area);
    pages.put(area, new Page(shown, loan, heights.outline(), nearest));
    if (shown.getQuantity() > 0) {
      node.attachChild(shown);
    }
  }

  @Override
  void drop(Area area) {
    Page page = pages.remove(area);
    if (page != null) {
      page.node.removeFromParent();
      page.loan.giveBack();
    }
  }

  private @Nullable Pick pick(Snapshot now, Hit hit) {
    Grid grid = now.grid();
    int rim = grid.clamps() ? 1 : 0;
    Page page =
        pages.get(
            tileOf(
                cell((hit.x() - grid.originX()) / grid.stepX(), grid.firstI(), grid.lastI(), rim),
                cell((hit.y() - grid.originY()) / grid.stepY(), grid.firstJ(), grid.lastJ(), rim)));
    if (page == null || page.node.getQuantity() == 0) {
      return null;
    }
    // The cell may have been painted since the last update.
    Geometry painted = MaterialParts.geometry(page.node, hit.material());
    Geometry geometry = painted != null ? painted : (Geometry) page.node.getChild(0);
    return Pick.onTerrain(geometry, hit, view.toJme(hit.x(), hit.y(), hit.z()));
  }

  private static int cell(double index, int first, int last, int rim) {
    boolean inside = index >= first - SLACK && index <= last + rim + SLACK;
    return inside ? Math.clamp((long) Math.floor(index), first, last - 1) : last;
  }
}
