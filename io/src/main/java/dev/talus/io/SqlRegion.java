package dev.talus.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.internal.sql.Follower;
import dev.talus.io.internal.sql.Pusher;
import dev.talus.io.internal.sql.jdbc.Database;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.opensim.OpenSimTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One region in MariaDB, MySQL, PostgreSQL or SQLite, stored as a header row and a row for each
 * patch of 16 x 16 samples and for each placement, so that saving costs what has changed.
 *
 * {@snippet :
 * SqlRegion region = SqlRegion.of(dataSource, "harbour");
 * try (World world = World.open(path);
 *     SqlTask saving = region.writeBehind(world, SqlOptions.defaults(), SqlTask.Listener.NONE)) {
 *   simulate(world);
 * }
 * }
 *
 * <p>Keep the object for as long as the world is open: its first push or catch-up reads the whole
 * local world to check it, and later ones only the changes. Any thread may use it. Each job borrows
 * one connection, writes in one transaction, and changes nothing if it fails. A failure of the
 * world's files is a {@link dev.talus.WorldException}.
 */
public final class SqlRegion {
  private static final int MAX_ID_BYTES = 255;
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /**
   * What a finished job has to tell.
   *
   * @param changed false if a push or a catch-up found nothing to do
   * @param version the region's: 1 after its first push, and one more for each that changed
   *     something. It is 0 for jobs on OpenSimulator's table
   * @param revision of the world that now equals the region
   * @param patches how many were written, to the database or to the world
   * @param placements how many were placed, moved or removed there
   * @param notes what was mended, kept or left out, a line each, worded for people and not for
   *     parsing
   */
  public record Result(
      boolean changed,
      long version,
      long revision,
      long patches,
      long placements,
      List<String> notes) {
    /** Copies the notes. */
    public Result {
      notes = List.copyOf(notes);
    }
  }

  interface Job<T> {
    T run(Session session) throws SQLException, IOException;
  }

  private final DataSource source;
  private final String id;
  private @Nullable Pusher pusher;
  private @Nullable Follower follower;

  private SqlRegion(DataSource source, String id) {
    this.source = source;
    this.id = id;
  }

  /**
   * Names a region, which need not exist. Nothing is read yet. Letter case matters in an id, except
   * that a UUID is put in lower case.
   *
   * @throws IllegalArgumentException unless the id is 1 to 255 bytes of UTF-8, with no control
   *     character and no space at either end
   */
  public static SqlRegion of(DataSource source, String id) {
    // MySQL ignores trailing spaces in keys, and PostgreSQL cannot hold a NUL.
    if (id.isEmpty()
        || !UTF_8.newEncoder().canEncode(id)
        || id.getBytes(UTF_8).length > MAX_ID_BYTES
        || !id.equals(id.strip())
        || id.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(
          "a region id is 1 to 255 bytes of text, with no control character and no space at"
              + " either end");
    }
    return new SqlRegion(source, UUID.matcher(id).matches() ? id.toLowerCase(Locale.ROOT) : id);
  }

  /** The ids of the regions in OpenSimulator's own table {@code terrain}, sorted. */
  public static List<String> openSimRegions(DataSource source) throws SqlRegionException {
    return borrowing(source, SqlOptions.defaults(), session -> new OpenSimTable(session).regions());
  }

  /** The id as the database holds it. */
  public String id() {
    return id;
  }

  /**
   * Writes the patches, placements and properties that have changed, from a snapshot, so editing
   * goes on. The world may be read-only. Each mesh is stored once. What was {@linkplain
   * World#publish published} is flushed first, so only durable revisions are sent. The first push
   * to a database makes the tables.
   *
   * <p>A region belongs to the world that last pushed it. Another may take over only if it was
   * pulled whole from the current version, or by force. A copy of the world's files that lacks
   * something pushed counts as another world.
   */
  public Result push(World world, SqlOptions options) throws SqlRegionException {
    Pusher own = pusherOf(world);
    return borrowing(
        source, options, session -> own.push(session, options.force, options.progress));
  }

  /**
   * Pushes at once, and then after each interval in which any process has edited the world. Force
   * applies only until a push succeeds.
   */
  public SqlTask writeBehind(World world, SqlOptions options, SqlTask.Listener listener) {
    WriteBehindJob job = new WriteBehindJob(source, pusherOf(world), options, listener);
    return new SqlTask("talus-write-behind", job, options.interval, listener);
  }

  /**
   * Makes a world, in a directory that is empty or does not exist, from the region or a box of it.
   * Placements keep their ids, and a box gets those whose bounds reach into it. The heap that this
   * needs grows with the town, but not with the heights. The world records where it came from in
   * its property {@code sql.pulled}.
   */
  public Result pull(Path directory, SqlOptions options) throws SqlRegionException {
    return borrowing(
        source,
        options,
        session -> Follower.pull(session, id, directory, options.box, options.progress));
  }

  /**
   * Brings a pulled world to the region's current version, in one revision, or in none if it is
   * there. Properties that were set or changed in this world stay. A world that has changed its
   * town keeps all of that, even with force, and follows the terrain alone, with a note. The write
   * lock is taken only once all rows have been fetched. Without force, a world whose terrain has
   * been edited since it was pulled is refused.
   */
  public Result catchUp(World world, SqlOptions options) throws SqlRegionException {
    Follower own = followerOf(world);
    return borrowing(
        source, options, session -> own.catchUp(session, options.force, options.progress));
  }

  /**
   * Catches up at once and after each interval, and keeps one connection meanwhile. Each push
   * becomes one revision; pushes that come within one interval share it.
   */
  public SqlTask follow(World world, SqlOptions options, SqlTask.Listener listener) {
    FollowJob job = new FollowJob(source, followerOf(world), options, listener);
    return new SqlTask("talus-follow", job, options.interval, listener);
  }

  /**
   * Makes a world, in a directory that is empty or does not exist, from this region's blob in
   * OpenSimulator's own table {@code terrain}. The database is only read. Drivers hold the blob on
   * the heap.
   */
  public Result migrate(Path directory, SqlOptions options) throws SqlRegionException {
    return borrowing(
        source,
        options,
        session -> new OpenSimTable(session).migrate(id, directory, options.progress));
  }

  /**
   * Replaces this region's blob in OpenSimulator's own table with a snapshot's heights, exactly, as
   * revision 23. The grid must be a square of a multiple of 256 samples, 1 m apart, all with data.
   * Without force, the stored heights must be those that the world was migrated from or last wrote
   * back, so that no save of the simulator's is lost. See also {@link SqlOptions#withBakedTerrain}.
   */
  public Result writeBack(Snapshot snapshot, SqlOptions options) throws SqlRegionException {
    return borrowing(
        source,
        options,
        session ->
            new OpenSimTable(session)
                .writeBack(id, snapshot, options.force, options.baked, options.progress));
  }

  private synchronized Pusher pusherOf(World world) {
    if (pusher == null || !pusher.world().equals(world)) {
      pusher = new Pusher(world, id);
    }
    return pusher;
  }

  private synchronized Follower followerOf(World world) {
    if (follower == null || !follower.world().equals(world)) {
      follower = new Follower(world, id);
    }
    return follower;
  }

  private static <T> T borrowing(DataSource source, SqlOptions options, Job<T> job)
      throws SqlRegionException {
    return SqlRegionException.calling(
        () -> {
          try (Session session = Database.forCaller(source, options.timeout).open()) {
            return job.run(session);
          }
        });
  }
}
