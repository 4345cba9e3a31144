package dev.talus;

import dev.talus.internal.delta.DeltaApplier;
import dev.talus.internal.delta.DeltaWriter;
import dev.talus.internal.delta.Received;
import dev.talus.internal.delta.ReplicaRecord;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * What has changed in a world since a cursor, on its way to another world, its <em>replica</em>. It
 * holds heights, holes, materials, the town and the properties, bit for bit.
 *
 * {@snippet :
 * // The server, for a client that has reached a cursor:
 * try (Snapshot now = world.snapshot()) {
 *   sent = Delta.write(now, sent, out);
 * }
 *
 * // The client:
 * try (Delta delta = Delta.read(in)) {
 *   replica.publish(delta);
 * }
 * }
 *
 * <p>A delta is an {@link Editor}, so {@link World#edit}, {@link World#publish} and {@link
 * World#create(java.nio.file.Path, Grid, Editor)} each apply it as one revision. It is read whole
 * before that, so the write lock never waits for a stream. Until it is closed, any threads may
 * apply it to any number of worlds.
 */
public final class Delta implements Editor<DeltaException>, AutoCloseable {
  /** The greatest {@link #size} that {@link #read(InputStream)} takes: 4 GiB. */
  public static final long DEFAULT_LIMIT = 4L << 30;

  /** The property in which a replica keeps what it has {@link #reached}. No delta carries it. */
  public static final String PROPERTY = ReplicaRecord.PROPERTY;

  private final Received received;

  private Delta(Received received) {
    this.received = received;
  }

  /**
   * Writes what has changed between a cursor and a snapshot, and flushes the stream. Movers are no
   * part of it. For {@link Cursor#NONE}, and any other cursor whose changes {@linkplain
   * Changes#startsAfresh start afresh}, it is the whole world. If this throws, the stream may end
   * in part of a delta, and must be given up.
   *
   * @return the snapshot's cursor, from which the next delta starts
   * @throws DeltaException if the properties take over 31,900 bytes, which leaves a replica no room
   *     for {@link #PROPERTY}
   */
  public static Cursor write(Snapshot now, Cursor since, OutputStream out) throws IOException {
    Changes changes = now.changedSince(since);
    new DeltaWriter(now.revision, since, changes.startsAfresh(), changes.changedPatches())
        .write(changes.cursor(), out);
    return changes.cursor();
  }

  /** As {@link #read(InputStream, long)}, with the {@link #DEFAULT_LIMIT}. */
  public static Delta read(InputStream in) throws IOException {
    return read(in, DEFAULT_LIMIT);
  }

  /**
   * Reads one delta and compares it with its checksums. It takes no byte beyond that delta, and
   * leaves the stream open. A delta of over 1 MiB waits in a temporary file until it is closed.
   *
   * @param limit the greatest {@link #size} to take
   * @throws EOFException if the stream ends before a delta starts
   * @throws DeltaException if the delta is damaged, truncated, too large or of a newer format. The
   *     stream is then no longer at the start of a delta
   */
  public static Delta read(InputStream in, long limit) throws IOException {
    return new Delta(Received.read(in, limit));
  }

  /**
   * The source's cursor that a replica has reached: the {@link #to} of the last delta applied to
   * it, or else {@link Cursor#NONE}. It is stored in the same revision as that delta, so it is
   * right after a restart or a power cut.
   */
  public static Cursor reached(Terrain replica) {
    return ReplicaRecord.in(replica.properties()).reached();
  }

  /** The grid of the source, which a replica must have too. */
  public Grid grid() {
    return new Grid(received.header().grid());
  }

  /** The cursor that it was written for. */
  public Cursor from() {
    return received.header().from();
  }

  /** The source's cursor that it leads to. */
  public Cursor to() {
    return received.header().to();
  }

  /** Whether it holds the whole world, and so builds on nothing. */
  public boolean startsAfresh() {
    return received.header().afresh();
  }

  /**
   * The room that it may take here, in bytes: its length, and 100 KiB for each page, 4 KiB for each
   * mesh and 512 bytes for each placement that it names.
   */
  public long size() {
    return received.size();
  }

  /**
   * Makes the edit's world equal to the source at {@link #to}. That world must have reached {@link
   * #from}, and have had no other edits. A new world takes any delta that starts afresh.
   *
   * @throws DeltaException if the world cannot take it. Nothing then changes
   * @throws IllegalStateException if the delta is closed, or the edit has made other changes. The
   *     edit cannot be used afterwards either
   */
  @Override
  public void apply(Edit edit) throws DeltaException {
    apply(edit, false);
  }

  private void apply(Edit edit, boolean overwrite) throws DeltaException {
    new DeltaApplier(received, edit.takeOver()).apply(overwrite);
    edit.allowCommit();
  }

  /**
   * This delta as an editor that, if it {@link #startsAfresh}, replaces all that a world of its
   * grid holds. Local edits are lost. Any other delta is checked as {@link #apply} checks it.
   */
  public Editor<DeltaException> overwriting() {
    return edit -> apply(edit, true);
  }

  /** Frees its temporary file, if it has one. Closing again does nothing. */
  @Override
  public void close() {
    received.close();
  }

  @Override
  public String toString() {
    return "Delta[from " + from() + " to " + to() + "]";
  }
}
