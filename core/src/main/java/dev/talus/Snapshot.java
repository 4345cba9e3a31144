package dev.talus;

import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.page.Range;
import dev.talus.internal.page.Survey;
import dev.talus.internal.store.Creation;
import dev.talus.internal.store.Disk;
import dev.talus.internal.store.Revision;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;

/**
 * One revision of a world, unchanged by anyone's edits while it is open. Take one for each tick of
 * a simulation and close it, since the file keeps old copies of pages for as long as they are seen.
 *
 * <p>Positions and heights are metres. There is <em>no ground</em> in a hole, in a cell with a
 * corner that has no data, outside a grid that does not clamp, and at a NaN or infinite position.
 *
 * <p>Batches take parallel arrays. Those without a range need arrays of one length; those with one
 * read and write {@code offset} to {@code offset + count - 1} of every array, and throw {@link
 * IndexOutOfBoundsException} if one is too short. Float, double, lattice and single queries at the
 * same position return the same bits, on any machine. Batches allocate nothing once warm.
 *
 * <p>Many threads may query at once. A query throws {@link IllegalStateException} if the snapshot
 * or its world is closed before it ends, and {@link WorldException} if it meets a damaged page; its
 * output is then undefined.
 */
public final class Snapshot extends MeshQueries implements AutoCloseable {
  /** The material where there is no ground. */
  public static final int NO_MATERIAL = Point.NO_MATERIAL;

  Snapshot(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
  }

  /** The number of this revision: 0 for a new world, and one more for each edit. */
  public long revision() {
    ensureOpen();
    return revision.number();
  }

  /** The world's identity and this revision, for a later {@link #changedSince}. */
  public Cursor cursor() {
    return new Cursor(revision.header().identity(), revision());
  }

  /**
   * What edits have changed after a cursor's revision, up to and including this one. Any number of
   * consumers may each keep a cursor, for any length of time. A cursor of another world or of a
   * later revision gives everything: see {@link Changes#startsAfresh}. Only changed pages are read.
   */
  public Changes changedSince(Cursor cursor) {
    return new Changes(this, cursor);
  }

  /** The lowest and highest sample of the world. This reads every stored page. */
  public HeightRange heightRange() {
    Range range = survey().heightRange();
    ensureOpen();
    return new HeightRange(range.lowest(), range.highest());
  }

  /**
   * The samples of the smallest rectangle of pages outside which the world is as it was created, or
   * nothing if all of it is. This reads every stored page.
   */
  public Optional<Area> writtenArea() {
    Optional<Area> area =
        survey().writtenSamples().map(r -> new Area(r.i(), r.j(), r.columns(), r.rows()));
    ensureOpen();
    return area;
  }

  /** How many pages edits have changed. The others take no space. */
  public int storedPages() {
    ensureOpen();
    return revision.directory().storedCount();
  }

  @Override
  public SortedMap<String, String> properties() {
    ensureOpen();
    return revision.properties();
  }

  /**
   * Writes this revision as a new, compact world, while others go on editing. The copy keeps the
   * revision's number, but has an identity of its own, since its history parts from here. It is on
   * disk when this returns; if this fails, no world is left. Read permission on the original is
   * enough, but the JVM needs a writer's flags.
   *
   * @param directory empty or not yet there, as for {@link World#create(Path, Grid)}
   * @return the copy's identity and revision, with which a consumer that has seen this snapshot can
   *     go on in the copy
   */
  public Cursor backup(Path directory) {
    return backup(directory, Disk.LOCAL);
  }

  Cursor backup(Path directory, Disk disk) {
    long number = revision();
    return new Cursor(
        WorldException.calling(() -> Creation.backup(revision, directory, disk)), number);
  }

  /** Lets writers reuse this revision's pages. Closing again does nothing. */
  @Override
  public void close() {
    WorldException.running(revision::close);
  }

  private Survey survey() {
    ensureOpen();
    return new Survey(grid().spec, revision.directory(), pages());
  }
}
