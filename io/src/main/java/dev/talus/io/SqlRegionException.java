package dev.talus.io;

import dev.talus.io.internal.sql.jdbc.Passwords;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SqlRegion} could not do its job. The message is one line that says why. Passwords in
 * URLs are left out of it, and so is a cause that would show one.
 */
public final class SqlRegionException extends IOException {
  private static final long serialVersionUID = 1;

  /** What went wrong. Later versions may add reasons. */
  public enum Reason {
    /** The database lacks the region, or OpenSimulator's table. */
    NOT_FOUND,
    /**
     * Going on would overwrite what another world or copy has pushed, a follower's own edits or a
     * save of OpenSimulator's, or would leave ground too far from its baked terrain.
     */
    CONFLICT,
    /** A row is missing, cut short or fails a checksum. */
    DAMAGED,
    /** A later version of Talus pushed the region. */
    NEWER_FORMAT,
    /** The world, the box or the kind of database does not suit the job. */
    UNSUITABLE,
    /**
     * The database could not be reached, did not answer in time, or refused a statement. Trying
     * again may help.
     */
    DATABASE,
    /** A temporary file could not be written or read. */
    IO
  }

  /** Serialized with the exception. */
  private final Reason reason;

  private SqlRegionException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** The kind of failure. */
  public Reason reason() {
    return reason;
  }

  interface Call<T> {
    T call() throws SQLException, IOException;
  }

  static <T> T calling(Call<T> call) throws SqlRegionException {
    try {
      return call.call();
    } catch (SqlRefusal e) {
      throw new SqlRegionException(e.reason(), describe(e), e);
    } catch (IOException e) {
      throw new SqlRegionException(Reason.IO, "a temporary file failed: " + describe(e), e);
    } catch (SQLException e) {
      // Later lines may quote a whole statement.
      String line = Passwords.hide(describe(e)).lines().findFirst().orElse("");
      throw new SqlRegionException(
          Reason.DATABASE, "the database failed: " + line, Passwords.showIn(e) ? null : e);
    }
  }

  private static String describe(Exception e) {
    return Objects.requireNonNullElse(e.getMessage(), e.toString());
  }
}
