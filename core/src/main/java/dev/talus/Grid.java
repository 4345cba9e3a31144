package dev.talus;

import dev.talus.internal.brush.Outline;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.Rectangle;
import java.util.Objects;

/**
 * Where a world's samples lie, and what surface they span. Immutable, and fixed when the world is
 * created.
 *
 * <p>Sample (i, j) lies at {@code (originX + i * stepX, originY + j * stepY)}. Cell (i, j) spans
 * samples i to i + 1 and j to j + 1, and is two flat triangles. A point on an edge between cells
 * belongs to the one with the greater index, and the far border to the last cell.
 *
 * <p>A grid has 2 to 1,048,577 samples a side and at most 2<sup>22</sup> pages, which allows
 * 262,145 samples square. Indices stay within ±4,000,000, and steps between 10<sup>-9</sup> and
 * 10<sup>9</sup> m. Past these limits the methods that make a grid throw {@link
 * IllegalArgumentException}.
 */
public final class Grid {
  /** Cells along each side of a page. Pages are counted from the grid's first index. */
  public static final int PAGE_CELLS = PageLayout.CELLS;

  private static final int ACTIVE_WORLDS_LAST_PAGE = 256;

  final PageGrid paged;

  Grid(PageGrid paged) {
    this.paged = paged;
  }

  /**
   * A grid of {@code columns} by {@code rows} samples, 1 m apart from (0, 0), with the main fold,
   * no ground outside, and a default height of 0.
   */
  public static Grid of(int columns, int rows) {
    return new Grid(
        new PageGrid(
            new GridAxis(0, columns, 0, 1), new GridAxis(0, rows, 0, 1), Fold.MAIN, false, 0));
  }

  /**
   * An OpenSimulator region of {@code size} samples a side: 1 m apart from (0, 0), with the main
   * fold, clamped outside, and a default height of 21 m.
   */
  public static Grid openSim(int size) {
    return of(size, size).withClamp(true).withDefaultHeight(21);
  }

  /**
   * The terrain of Active Worlds: 10 m cells with the checkerboard fold, no ground outside, and a
   * default height of 0. Indices (i, j) are Active Worlds' cell (X, Z), so i grows westward. Its
   * pages -256 to 256 are pages here too, and page (0, 0) holds cells -64 to 63.
   */
  public static Grid activeWorlds() {
    int samples = (2 * ACTIVE_WORLDS_LAST_PAGE + 1) * PAGE_CELLS + 1;
    int first = -ACTIVE_WORLDS_LAST_PAGE * PAGE_CELLS - PAGE_CELLS / 2;
    return of(samples, samples)
        .withFirstIndex(first, first)
        .withStep(-10, 10)
        .withFold(Fold.CHECKERBOARD);
  }

  /** This grid with other distances between samples, in metres. Either may be negative. */
  public Grid withStep(double x, double y) {
    return withAxes(
        new GridAxis(firstI(), columns(), originX(), x),
        new GridAxis(firstJ(), rows(), originY(), y));
  }

  /** This grid with index (0, 0) at another position, in metres. */
  public Grid withOrigin(double x, double y) {
    return withAxes(
        new GridAxis(firstI(), columns(), x, stepX()), new GridAxis(firstJ(), rows(), y, stepY()));
  }

  /** This grid with its indices starting at (i, j), which may be negative. */
  public Grid withFirstIndex(int i, int j) {
    return withAxes(
        new GridAxis(i, columns(), originX(), stepX()),
        new GridAxis(j, rows(), originY(), stepY()));
  }

  private Grid withAxes(GridAxis x, GridAxis y) {
    return new Grid(new PageGrid(x, y, paged.fold(), clamps(), defaultHeight()));
  }

  /** This grid with another fold. */
  public Grid withFold(Fold fold) {
    return new Grid(
        new PageGrid(
            paged.x(), paged.y(), Objects.requireNonNull(fold), clamps(), defaultHeight()));
  }

  /** This grid with the border's heights continued outwards, or with no ground outside. */
  public Grid withClamp(boolean clamp) {
    return new Grid(new PageGrid(paged.x(), paged.y(), paged.fold(), clamp, defaultHeight()));
  }

  /** This grid with another height for samples never written, in metres; NaN for no data. */
  public Grid withDefaultHeight(float height) {
    return new Grid(new PageGrid(paged.x(), paged.y(), paged.fold(), clamps(), height));
  }

  /** The number of samples along x. */
  public int columns() {
    return paged.x().samples();
  }

  /** The number of samples along y. */
  public int rows() {
    return paged.y().samples();
  }

  /** The least index along x. */
  public int firstI() {
    return paged.x().first();
  }

  /** The least index along y. */
  public int firstJ() {
    return paged.y().first();
  }

  /** The greatest index of a sample along x; the last cell's is one less. */
  public int lastI() {
    return paged.x().last();
  }

  /** The greatest index of a sample along y; the last cell's is one less. */
  public int lastJ() {
    return paged.y().last();
  }

  /** The x of index 0, in metres. */
  public double originX() {
    return paged.x().origin();
  }

  /** The y of index 0, in metres. */
  public double originY() {
    return paged.y().origin();
  }

  /** Metres east from one sample to the next; negative if i grows westward. */
  public double stepX() {
    return paged.x().step();
  }

  /** Metres north from one sample to the next; negative if j grows southward. */
  public double stepY() {
    return paged.y().step();
  }

  /** The x of the samples with index i, in metres, whether or not the grid reaches there. */
  public double x(int i) {
    return paged.x().position(i);
  }

  /** The y of the samples with index j, in metres, whether or not the grid reaches there. */
  public double y(int j) {
    return paged.y().position(j);
  }

  /** All samples of the grid. */
  public Area area() {
    return new Area(firstI(), firstJ(), columns(), rows());
  }

  /**
   * The samples of the grid in the box between any two opposite corners, in metres, border
   * included. With none, the area has no columns or no rows.
   *
   * @throws IllegalArgumentException if a coordinate is NaN or beyond ±10<sup>18</sup>
   */
  public Area area(double x0, double y0, double x1, double y1) {
    Rectangle samples = Outline.box(paged, x0, y0, x1, y1).samples();
    return new Area(samples.i(), samples.j(), samples.columns(), samples.rows());
  }

  /**
   * Some samples, to be copied into an engine's buffer. They may reach past the border. The block
   * also says which {@link HeightBlock#fold fold} the engine must use.
   *
   * @throws IllegalArgumentException unless each side has 0 to 4,194,304 samples, and the area
   *     starts within ±2<sup>30</sup>
   */
  public HeightBlock block(Area samples) {
    return HeightBlock.of(this, samples);
  }

  void requireSameCellSize(Grid source) {
    if (Math.abs(stepX()) != Math.abs(source.stepX())
        || Math.abs(stepY()) != Math.abs(source.stepY())) {
      throw new IllegalArgumentException(
          "paste does not resample: the source has cells of %s x %s m, and the target of %s x %s m"
              .formatted(
                  Math.abs(source.stepX()),
                  Math.abs(source.stepY()),
                  Math.abs(stepX()),
                  Math.abs(stepY())));
    }
  }

  void requireSameSamples(Grid other) {
    if (!paged.x().equals(other.paged.x()) || !paged.y().equals(other.paged.y())) {
      throw new IllegalArgumentException(
          "the two worlds must have the same samples, but are " + this + " and " + other);
    }
  }

  /** How the cells are split. */
  public Fold fold() {
    return paged.fold();
  }

  /** Whether a position outside the grid has the nearest border's height, and not NaN. */
  public boolean clamps() {
    return paged.clamp();
  }

  /** The height of samples never written, in metres; NaN for no data. */
  public float defaultHeight() {
    return paged.defaultHeight();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Grid grid && paged.equals(grid.paged);
  }

  @Override
  public int hashCode() {
    return paged.hashCode();
  }

  @Override
  public String toString() {
    return "Grid[%s x %s from (%s, %s), origin (%s, %s), step (%s, %s), %s, clamp %s, default %s]"
        .formatted(
            columns(),
            rows(),
            firstI(),
            firstJ(),
            originX(),
            originY(),
            stepX(),
            stepY(),
            fold(),
            clamps(),
            defaultHeight());
  }
}
