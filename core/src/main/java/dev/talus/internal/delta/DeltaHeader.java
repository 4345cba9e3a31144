package dev.talus.internal.delta;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Cursor;
import dev.talus.internal.encoding.GridBytes;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * A delta's first record. It counts what follows, so that a reader can refuse a delta at once.
 *
 * @param wholeTown whether it names every placement, so that all others must go. One that starts
 *     afresh does
 * @param pages how many pages the patches lie in
 * @param placements removed ones included
 * @param lastId the greatest id that the source has given out, or 0 if its town has not changed
 */
public record DeltaHeader(
    Cursor from,
    Cursor to,
    PageGrid grid,
    boolean afresh,
    boolean hasProperties,
    boolean wholeTown,
    int pages,
    int patches,
    int meshes,
    int placements,
    long lastId) {

  static final int BYTES = 6 * Long.BYTES + GridBytes.BYTES + 1 + 4 * Integer.BYTES + Long.BYTES;

  /** About what a placement takes on the heap while it is applied. */
  static final int PLACEMENT_ROOM = 512;

  /** A mesh has a file of its own. */
  private static final int MESH_ROOM = 4096;

  private static final int AFRESH = 1;
  private static final int PROPERTIES = 2;
  private static final int WHOLE_TOWN = 4;

  public DeltaHeader {
    if (pages < 0 || patches < 0 || meshes < 0 || placements < meshes) {
      throw new IllegalArgumentException("its header's counts are impossible");
    }
  }

  /** What the delta may take beyond its own length: a patch of 16 bytes can cost a whole page. */
  long room() {
    return (long) pages * PageLayout.BYTES
        + (long) meshes * MESH_ROOM
        + (long) placements * PLACEMENT_ROOM;
  }

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).order(LITTLE_ENDIAN);
    put(out, from);
    put(out, to);
    out.put(GridBytes.encode(grid))
        .put((byte) flags())
        .putInt(pages)
        .putInt(patches)
        .putInt(meshes)
        .putInt(placements)
        .putLong(lastId);
    return out.array();
  }

  private int flags() {
    return (afresh ? AFRESH : wholeTown ? WHOLE_TOWN : 0) | (hasProperties ? PROPERTIES : 0);
  }

  private static void put(ByteBuffer out, Cursor cursor) {
    out.putLong(cursor.world().getMostSignificantBits())
        .putLong(cursor.world().getLeastSignificantBits())
        .putLong(cursor.revision());
  }

  static DeltaHeader decode(ByteBuffer in) {
    Cursor from = cursor(in);
    Cursor to = cursor(in);
    PageGrid grid = GridBytes.decode(in);
    int flags = in.get();
    if ((flags & ~(PROPERTIES | WHOLE_TOWN)) != 0 && flags != (AFRESH | PROPERTIES)) {
      throw new IllegalArgumentException("its header cannot have the flags " + flags);
    }
    return new DeltaHeader(
        from,
        to,
        grid,
        (flags & AFRESH) != 0,
        (flags & PROPERTIES) != 0,
        (flags & (AFRESH | WHOLE_TOWN)) != 0,
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getLong());
  }

  private static Cursor cursor(ByteBuffer in) {
    return new Cursor(new UUID(in.getLong(), in.getLong()), in.getLong());
  }
}
