package dev.talus.internal.delta;

import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.internal.encoding.PlacementBytes;
import dev.talus.internal.encoding.PropertyBytes;
import dev.talus.internal.page.ChangedPatches;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.Transaction;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TownDraft;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies one delta in one transaction. Checksums do not prove that Talus wrote the records, so
 * each is checked as an edit's arguments would be.
 */
public final class DeltaApplier {
  /** How many times over a mesh or a name is on the heap while it is checked and stored. */
  private static final int COPIES = 4;

  private final DeltaHeader header;
  private final Records records;
  private final Transaction transaction;
  private final Revision base;
  private final PageGrid grid;

  public DeltaApplier(Received delta, Transaction transaction) {
    this.transaction = transaction;
    header = delta.header();
    records = delta.records();
    base = transaction.base();
    grid = base.header().grid();
  }

  /** The transaction must not be committed if this throws. */
  public void apply(boolean overwrite) throws DeltaException {
    if (!grid.equals(header.grid())) {
      throw new DeltaException(
          Reason.OTHER_GRID,
          "the delta has another grid than this world: create a new one with the delta's grid()");
    }
    if (!(overwrite && header.afresh())) {
      ReplicaRecord.in(base.properties()).requireNext(header, base);
    }
    try {
      applyProperties();
      applyPatches();
      if (header.wholeTown() || header.placements() > 0 || header.lastId() != 0) {
        applyTown();
      }
      records.requireEnd();
    } catch (IllegalArgumentException e) {
      throw Frames.damaged(String.valueOf(e.getMessage()));
    }
  }

  private void applyProperties() {
    SortedMap<String, String> properties =
        header.hasProperties()
            ? records.next("properties", DeltaApplier::properties)
            : new TreeMap<>(base.properties());
    ReplicaRecord record = new ReplicaRecord(header.to(), base.number() + 1);
    properties.put(ReplicaRecord.PROPERTY, record.text());
    transaction.setProperties(properties);
  }

  private static SortedMap<String, String> properties(ByteBuffer in) {
    if (in.remaining() > ReplicaRecord.MAX_OTHER_BYTES) {
      throw new IllegalArgumentException("its properties take " + in.remaining() + " bytes");
    }
    return PropertyBytes.decode(in);
  }

  private void applyPatches() {
    // What the world has written must go, if the delta starts afresh. Both lists are in order, so
    // each page is drafted once.
    ChangedPatches stale = base.patchesChangedAfter(header.afresh() ? 0 : base.number());
    int next = 0;
    int last = -1;
    int pages = 0;
    for (int n = 0; n < header.patches(); n++) {
      PatchRecord patch = records.next("a patch", in -> PatchRecord.decode(grid, in));
      pages += ChangedPatches.page(patch.number()) == ChangedPatches.page(last) ? 0 : 1;
      if (patch.number() <= last || pages > header.pages()) {
        throw new IllegalArgumentException("its patches are out of order, or in too many pages");
      }
      last = patch.number();
      for (; next < stale.count() && stale.number(next) <= last; next++) {
        if (stale.number(next) == last) {
          patch = patch.withAllParts();
        } else {
          write(PatchRecord.blank(grid, stale.number(next)));
        }
      }
      write(patch);
    }
    for (; next < stale.count(); next++) {
      write(PatchRecord.blank(grid, stale.number(next)));
    }
  }

  private void write(PatchRecord patch) {
    patch.write(grid, transaction::pageToWrite);
  }

  /** A placement's record. It has only the id if the placement was removed. */
  private record Change(long id, @Nullable PlacedMesh placed, int bytes) {
    static Change decode(ByteBuffer in, List<MeshSource> meshes) {
      long id = in.getLong();
      return new Change(
          id,
          in.hasRemaining() ? PlacementBytes.decode(in, meshes.get(in.getInt())) : null,
          in.capacity());
    }
  }

  private void applyTown() throws DeltaException {
    Town old = base.town();
    TownDraft draft = transaction.town();
    long heap = (long) header.placements() * DeltaHeader.PLACEMENT_ROOM;
    requireHeap(heap, "its " + header.placements() + " placements");
    List<MeshSource> meshes = readMeshes(old);
    LongStream.Builder named = LongStream.builder();
    long last = 0;
    for (int n = 0; n < header.placements(); n++) {
      Change change = records.next("a placement", in -> Change.decode(in, meshes));
      if (change.id <= last) {
        throw new IllegalArgumentException("its placements are out of order");
      }
      heap += (long) COPIES * change.bytes;
      requireHeap(heap, "its placements");
      last = change.id;
      named.add(change.id);
      PlacedMesh before = old.get(change.id);
      if (change.placed != null && !change.placed.equals(before)) {
        draft.put(change.id, change.placed);
      } else if (change.placed == null && before != null) {
        draft.remove(change.id);
      }
    }
    if (header.wholeTown()) {
      long[] kept = named.build().toArray();
      Arrays.stream(old.ids())
          .filter(id -> Arrays.binarySearch(kept, id) < 0)
          .forEach(draft::remove);
    }
    draft.reserveIds(header.lastId());
  }

  private List<MeshSource> readMeshes(Town old) throws DeltaException {
    List<MeshSource> meshes = new ArrayList<>();
    for (int n = 0; n < header.meshes(); n++) {
      ReceivedMesh mesh = records.next("a mesh", ReceivedMesh::new);
      requireHeap((long) COPIES * mesh.length(), "the triangles of one of its meshes");
      meshes.add(old.inUse(mesh).orElse(mesh));
    }
    return meshes;
  }

  private static void requireHeap(long bytes, String what) throws DeltaException {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap) {
      throw new DeltaException(
          Reason.TOO_LARGE,
          "the delta is too large: %s would not fit a heap of %s MiB".formatted(what, heap >> 20));
    }
  }
}
