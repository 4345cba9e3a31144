package dev.talus.internal.detail;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.TriangleMesh;

/** Makes meshes of one revision, for each of the ways in which a caller can name a part of it. */
public record RevisionMeshes(
    PageGrid grid, PageDirectory directory, PageSource pages, MeshTolerance detail) {

  /** Of some samples, which the caller has found to be on the grid. */
  public TriangleMesh ofSamples(Area samples) {
    int left = samples.i() - grid.x().first();
    int bottom = samples.j() - grid.y().first();
    return of(
        new Span(left, left + samples.columns() - 1),
        new Span(bottom, bottom + samples.rows() - 1));
  }

  /** Of the cells between two opposite corners. */
  public TriangleMesh between(double x0, double y0, double x1, double y1) {
    return of(Span.cellsBetween(grid.x(), x0, x1), Span.cellsBetween(grid.y(), y0, y1));
  }

  /** Of the pages within a distance of a position. */
  public TriangleMesh around(double x, double y, double distance) {
    return of(
        Span.pagesAround(grid.x(), x, distance).cells(grid.x()),
        Span.pagesAround(grid.y(), y, distance).cells(grid.y()));
  }

  /** Of the terrain's and a town's triangles that are on some layers and reach into a box. */
  public TriangleMesh in(Box box, TownIndex town, int layers) {
    TriangleCollector found = new TriangleCollector(box);
    if ((layers & PlacedMesh.FIRST_LAYER) != 0) {
      Span x = Span.cellsTouching(grid.x(), box.minX(), box.maxX());
      Span y = Span.cellsTouching(grid.y(), box.minY(), box.maxY());
      Region region = new Region(grid, directory, pages, x, y, detail);
      boolean few = (long) x.count() * y.count() <= CellMesher.MOST_CELLS;
      found.add(few ? CellMesher.mesh(region) : Mesher.mesh(region));
    }
    found.add(town, layers);
    return found.build();
  }

  private TriangleMesh of(Span x, Span y) {
    return Mesher.mesh(new Region(grid, directory, pages, x, y, detail));
  }
}
