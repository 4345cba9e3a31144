package dev.talus;

import dev.talus.internal.brush.Outline;
import dev.talus.internal.brush.Stroke;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import dev.talus.internal.store.Transaction;
import dev.talus.internal.surface.HeightSource;
import dev.talus.internal.surface.PointQueries;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownDraft;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.SortedMap;

/**
 * The changes for one revision, which nobody else sees before {@link World#edit} returns. An edit
 * reads its own writes, and may be larger than the heap.
 *
 * <p>Rectangles are as in {@link Terrain}. A call that is refused for its arguments changes
 * nothing. Using an edit after its editor has returned, or from another thread, throws {@link
 * IllegalStateException}.
 */
public final class Edit extends Terrain {

  private final Transaction transaction;
  private final Thread owner = Thread.currentThread();
  private boolean over;

  /** Whether a delta has this edit to itself, and whether it has yet to succeed. */
  private boolean takenOver;

  private boolean unfinished;

  private Edit(Grid grid, Transaction transaction) {
    super(grid);

    this.transaction = transaction;
  }

  /** Lets the editor make its changes, commits them, and ends the transaction whatever happens. */
  static <X extends Exception> long run(Grid grid, Transaction transaction, Editor<X> editor)
      throws X {
    Edit edit = new Edit(grid, transaction);
    try (transaction) {
      editor.apply(edit);
      if (edit.unfinished) {
        throw new IllegalStateException("an edit cannot go on after its delta has failed");
      }
      return transaction.commit();
    } finally {
      edit.over = true;
    }
  }

  /**
   * Hands the whole edit to a delta. Changes beside it would pass for the source's, so there may be
   * none, and nothing is committed before {@link #allowCommit}.
   */
  Transaction takeOver() {
    ensureOpen();
    if (transaction.hasChanges()) {
      throw notAlone();
    }
    takenOver = true;
    unfinished = true;
    return transaction;
  }

  void allowCommit() {
    unfinished = false;
  }

  private static IllegalStateException notAlone() {
    return new IllegalStateException("a delta must be all that its edit does");
  }

  /**
   * Sets the heights of a rectangle of samples, in metres.
   *
   * @throws IllegalArgumentException if one is NaN or infinite; see {@link #setNoData}
   */
  public void setHeights(int i, int j, int columns, int rows, float[] values) {
    Rectangle samples = samples(i, j, columns, rows).heldBy(values.length);
    for (int n = 0; n < columns * rows; n++) {
      if (!Float.isFinite(values[n])) {
        throw notFinite(values[n], i + n % columns, j + n / columns);
      }
    }
    samples.writeHeights(this::draft, values);
  }

  /**
   * Sets a rectangle of samples to one height, in metres.
   *
   * @throws IllegalArgumentException if it is NaN or infinite; see {@link #setNoData}
   */
  public void fillHeights(int i, int j, int columns, int rows, float height) {
    if (!Float.isFinite(height)) {
      throw notFinite(height, i, j);
    }
    samples(i, j, columns, rows).fillHeights(this::draft, height);
  }

  /** Marks a rectangle of samples as having no data, so that no cell around them has ground. */
  public void setNoData(int i, int j, int columns, int rows) {
    samples(i, j, columns, rows).fillHeights(this::draft, Float.NaN);
  }

  /**
   * Sets the materials of a rectangle of cells.
   *
   * @throws IllegalArgumentException if one is not from 0 to 65,535
   */
  public void setMaterials(int i, int j, int columns, int rows, int[] materials) {
    Rectangle cells = cells(i, j, columns, rows).heldBy(materials.length);
    for (int n = 0; n < columns * rows; n++) {
      checkMaterial(materials[n]);
    }
    cells.writeMaterials(this::draft, n -> materials[n]);
  }

  /**
   * Sets a rectangle of cells to one material.
   *
   * @throws IllegalArgumentException if it is not from 0 to 65,535
   */
  public void fillMaterials(int i, int j, int columns, int rows, int material) {
    checkMaterial(material);
    cells(i, j, columns, rows).writeMaterials(this::draft, _ -> material);
  }

  /** Says of each cell of a rectangle whether it is a hole. Heights and materials are kept. */
  public void setHoles(int i, int j, int columns, int rows, boolean[] holes) {
    cells(i, j, columns, rows).heldBy(holes.length).writeHoles(this::draft, n -> holes[n]);
  }

  /** Makes every cell of a rectangle a hole, or none. Heights and materials are kept. */
  public void fillHoles(int i, int j, int columns, int rows, boolean hole) {
    cells(i, j, columns, rows).writeHoles(this::draft, _ -> hole);
  }

  /**
   * Makes a stroke over the part of a circle that is in the grid, border included. With a radius of
   * 0 it covers a sample that lies at the centre, at full weight. Lengths are metres.
   *
   * @return how many samples it covers, or for holes and paint how many cells
   * @throws IllegalArgumentException if the radius is negative, a length is NaN or beyond
   *     ±10<sup>18</sup>, or the brush reads a terrain with other samples than this one
   */
  public long brushCircle(Brush brush, double x, double y, double radius) {
    return stroke(brush, Outline.circle(grid().paged, x, y, radius));
  }

  /** As {@link #brushCircle}, over the box between any two opposite corners. */
  public long brushBox(Brush brush, double x0, double y0, double x1, double y1) {
    return stroke(brush, Outline.box(grid().paged, x0, y0, x1, y1));
  }

  private long stroke(Brush brush, Outline outline) {
    ensureOpen();
    return Stroke.apply(brush.settingsFor(grid()), outline, pages(), this::draft);
  }

  /**
   * Copies an area's heights, no data included, and the holes and materials of the cells between
   * its samples, so that its least indices here are (i, j). The source is a snapshot of any world,
   * or this edit, even where the two areas overlap. Placements are not copied.
   *
   * <p>The ground takes this grid's fold. Where a step has the other sign the indices are reversed,
   * so that north stays north and east stays east.
   *
   * @throws IllegalArgumentException if the source's cells have another size, since nothing is
   *     resampled
   */
  public void paste(Terrain source, Area area, int i, int j) {
    grid().requireSameCellSize(source.grid());
    Rectangle from = source.samples(area.i(), area.j(), area.columns(), area.rows());
    Paste.run(source, area, samples(i, j, from.columns(), from.rows()), pages(), this::draft);
  }

  /**
   * Undoes changes: {@link #paste pastes} an area of an earlier snapshot, or of a backup, onto the
   * same place.
   *
   * @throws IllegalArgumentException if the source's samples are not where this grid's are
   */
  public void restore(Terrain source, Area area) {
    grid().requireSameSamples(source.grid());
    paste(source, area, area.i(), area.j());
  }

  /**
   * Adds a mesh to the world, and returns the id of the placement, which no other will ever have.
   *
   * @throws IllegalArgumentException if the placed mesh is over 32,768 m across, or reaches beyond
   *     ±10<sup>9</sup> m
   */
  public long place(Placement placement) {
    return townDraft().place(placement.placed);
  }

  /**
   * Gives an id a placement, whether or not it has one now. It is for copying a town from another
   * world with its ids; {@link #place} then goes on above the greatest.
   *
   * @throws IllegalArgumentException if the id is under 1 or a mover's, or as for {@link #place}
   */
  public void put(long id, Placement placement) {
    townDraft().put(id, placement.placed);
  }

  /**
   * Uses up the ids from 1 to {@code last}, so that {@link #place} gives out only greater ones. It
   * is for copying a town whose newest placements have been removed.
   *
   * @throws IllegalArgumentException if the id is a mover's
   */
  public void reserveIds(long last) {
    townDraft().reserveIds(last);
  }

  /**
   * Replaces a placement and keeps its id. Anything may change, even the mesh.
   *
   * @throws IllegalArgumentException if there is no such id, or as for {@link #place}
   */
  public void move(long id, Placement placement) {
    townDraft().move(id, placement.placed);
  }

  /**
   * Removes a placement. Its mesh leaves the world with the last placement and snapshot that use
   * it.
   *
   * @throws IllegalArgumentException if there is no such id
   */
  public void remove(long id) {
    townDraft().remove(id);
  }

  /** Stores the world's {@link #defaultProbe}, as the properties that start with {@code probe.}. */
  public void setDefaultProbe(Probe probe) {
    DefaultProbe.write(probe, this);
  }

  /**
   * Sets a text property of the world.
   *
   * @throws IllegalArgumentException if all properties would pass 32,000 bytes, counting their
   *     UTF-8 and 4 bytes each
   */
  public void setProperty(String name, String value) {
    ensureOpen();
    transaction.setProperty(name, Objects.requireNonNull(value));
  }

  /** Removes a text property, if the world has it. */
  public void removeProperty(String name) {
    ensureOpen();
    transaction.setProperty(name, null);
  }

  @Override
  public SortedMap<String, String> properties() {
    ensureOpen();
    return transaction.properties();
  }

  private static IllegalArgumentException notFinite(float height, int i, int j) {
    return new IllegalArgumentException(
        "sample (" + i + ", " + j + ") cannot have the height " + height);
  }

  static void checkMaterial(int material) {
    if (material != (char) material) {
      throw new IllegalArgumentException("a material is from 0 to 65535, not " + material);
    }
  }

  private TownDraft townDraft() {
    ensureOpen();
    return transaction.town();
  }

  @Override
  Town town() {
    return townDraft().view();
  }

  @Override
  TownIndex townIndex() {
    return transaction.townIndex();
  }

  @Override
  HeightSource heightSource() {
    return (xs, ys, count, out) -> {
      for (int k = 0; k < count; k++) {
        out[k] = PointQueries.height(grid().paged, this::corners, xs[k], ys[k]);
      }
    };
  }

  private float[] corners(int column, int row) {
    float[] corners = {Float.NaN, Float.NaN, Float.NaN, Float.NaN};
    boolean[] hole = new boolean[1];
    getHoles(grid().firstI() + column, grid().firstJ() + row, 1, 1, hole);
    if (!hole[0]) {
      getHeights(grid().firstI() + column, grid().firstJ() + row, 2, 2, corners);
    }
    return corners;
  }

  MemorySegment draft(int page) {
    return transaction.pageToWrite(page);
  }

  @Override
  PageSource pages() {
    return page -> transaction.pageToRead(page);
  }

  @Override
  void ensureOpen() {
    if (over || !Thread.currentThread().equals(owner)) {
      throw new IllegalStateException("an edit can be used only inside its editor, on that thread");
    }
    if (takenOver) {
      throw notAlone();
    }
  }
}
