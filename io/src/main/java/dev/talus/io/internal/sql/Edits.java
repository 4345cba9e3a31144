package dev.talus.io.internal.sql;

import dev.talus.Edit;
import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Edits that can fail in the two ways that reading a database does; an editor declares one. */
final class Edits {
  interface Reader {
    void apply(Edit edit) throws SQLException, IOException;
  }

  private static final class Carried extends IOException {
    private static final long serialVersionUID = 1;

    private final SQLException failure;

    Carried(SQLException failure) {
      this.failure = failure;
    }
  }

  private Edits() {}

  static void create(Path directory, Grid grid, Reader reader) throws SQLException, IOException {
    try {
      World.create(directory, grid, editor(reader)).close();
    } catch (Carried e) {
      throw e.failure;
    }
  }

  static long edit(World world, Reader reader) throws SQLException, IOException {
    try {
      return world.edit(editor(reader));
    } catch (Carried e) {
      throw e.failure;
    }
  }

  private static Editor<IOException> editor(Reader reader) {
    return edit -> {
      try {
        reader.apply(edit);
      } catch (SQLException e) {
        throw new Carried(e);
      }
    };
  }
}
