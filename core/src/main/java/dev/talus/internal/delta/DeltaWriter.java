package dev.talus.internal.delta;

import dev.talus.Cursor;
import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.internal.encoding.PlacementBytes;
import dev.talus.internal.encoding.PropertyBytes;
import dev.talus.internal.page.ChangedPatches;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.store.Revision;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.Town;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes one delta. It holds one patch or one mesh at a time. */
public final class DeltaWriter {
  private final Revision now;
  private final PageGrid grid;
  private final Cursor since;
  private final boolean afresh;
  private final long seen;
  private final ChangedPatches patches;

  /** Empty unless it has changed, so that a crater does not read it. */
  private final Town town;

  private final boolean wholeTown;

  /** Those that were placed, moved or removed, or else the whole town's, in order. */
  private final long[] ids;

  /** The meshes of those placements, and their numbers in the delta. */
  private final Map<MeshSource, Integer> meshes = new LinkedHashMap<>();

  /** The revision descends from the cursor's, unless the delta starts afresh. */
  public DeltaWriter(Revision now, Cursor since, boolean afresh, ChangedPatches patches) {
    this.now = now;
    this.since = since;
    this.afresh = afresh;
    this.patches = patches;
    grid = now.header().grid();
    seen = afresh ? 0 : since.revision();
    town = now.townRevision() > seen ? now.town() : Town.EMPTY;
    wholeTown = afresh || !town.knowsRemovedAfter(seen);
    ids =
        wholeTown
            ? town.ids()
            : Stream.of(town.placedAfter(seen), town.movedAfter(seen), town.removedAfter(seen))
                .flatMapToLong(Arrays::stream)
                .sorted()
                .toArray();
    for (long id : ids) {
      PlacedMesh placed = town.get(id);
      if (placed != null) {
        meshes.putIfAbsent(placed.mesh(), meshes.size());
      }
    }
  }

  public void write(Cursor to, OutputStream stream) throws IOException {
    boolean hasProperties = afresh || now.propertiesRevision() > seen;
    Frames.Output out = new Frames.Output(stream);
    out.record(header(to, hasProperties).encode());
    if (hasProperties) {
      out.record(properties());
    }
    try {
      for (int index = 0; index < patches.count(); index++) {
        out.record(PatchRecord.read(grid, now::page, patches, index).encode());
      }
      writeTown(out);
    } finally {
      // Pages may have changed under a snapshot that was closed, so its delta must never end.
      now.ensureOpen();
    }
    out.finish();
  }

  private DeltaHeader header(Cursor to, boolean hasProperties) {
    return new DeltaHeader(
        since,
        to,
        grid,
        afresh,
        hasProperties,
        wholeTown,
        patches.pages(),
        patches.count(),
        meshes.size(),
        ids.length,
        town.nextId() - 1);
  }

  private byte[] properties() throws DeltaException {
    SortedMap<String, String> properties = new TreeMap<>(now.properties());
    properties.remove(ReplicaRecord.PROPERTY);
    byte[] bytes = PropertyBytes.encode(properties);
    if (bytes.length > ReplicaRecord.MAX_OTHER_BYTES) {
      throw new DeltaException(
          Reason.TOO_LARGE,
          "this world's properties take %s bytes, and a replica has room for %s: remove some"
              .formatted(bytes.length, ReplicaRecord.MAX_OTHER_BYTES));
    }
    return bytes;
  }

  private void writeTown(Frames.Output out) throws IOException {
    for (MeshSource mesh : meshes.keySet()) {
      boolean held = !afresh && town.hasKept(mesh, seen);
      out.record(HexFormat.of().parseHex(mesh.hash()), held ? new byte[0] : mesh.load().encode());
    }
    for (long id : ids) {
      byte[] key = Frames.buffer(Long.BYTES).putLong(id).array();
      PlacedMesh placed = town.get(id);
      if (placed == null) {
        out.record(key);
      } else {
        int mesh = Objects.requireNonNull(meshes.get(placed.mesh()));
        out.record(
            key, Frames.buffer(Integer.BYTES).putInt(mesh).array(), PlacementBytes.encode(placed));
      }
    }
  }
}
