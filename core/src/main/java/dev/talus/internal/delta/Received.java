package dev.talus.internal.delta;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A whole delta that has passed its checksums. A small one is on the heap. A large one is mapped
 * from a temporary file, which a killed process does not leave behind.
 */
public final class Received implements AutoCloseable {
  private static final int HEAP_BYTES = 1 << 20;

  private final DeltaHeader header;
  private final long size;
  private final MemorySegment body;
  private @Nullable Arena mapping;
  private volatile boolean closed;

  public static Received read(InputStream in, long limit) throws IOException {
    return new Received(new Frames.Input(in), limit);
  }

  private Received(Frames.Input frames, long limit) throws IOException {
    byte[] first = frames.next();
    try {
      header = new Records(MemorySegment.ofArray(first)).next("a header", DeltaHeader::decode);
    } catch (IllegalArgumentException e) {
      throw Frames.damaged(String.valueOf(e.getMessage()));
    }
    ByteArrayOutputStream heap = new ByteArrayOutputStream(first.length);
    heap.writeBytes(first);
    copy(frames, heap, HEAP_BYTES, limit);
    body = frames.hasEnded() ? MemorySegment.ofArray(heap.toByteArray()) : map(heap, frames, limit);
    size = header.room() + frames.bytesRead();
  }

  /** Goes on until the delta ends, or so many of its bytes have been read. */
  private void copy(Frames.Input frames, OutputStream out, long until, long limit)
      throws IOException {
    while (header.room() + frames.bytesRead() <= limit) {
      if (frames.hasEnded() || frames.bytesRead() >= until) {
        return;
      }
      out.write(frames.next());
    }
    throw new DeltaException(
        Reason.TOO_LARGE,
        "the delta, with %s pages and %s placements, needs %s bytes or more, and the limit is %s"
            .formatted(
                header.pages(), header.placements(), header.room() + frames.bytesRead(), limit));
  }

  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the delta.
  private MemorySegment map(ByteArrayOutputStream start, Frames.Input frames, long limit)
      throws IOException {
    try (FileChannel file =
        FileChannel.open(Files.createTempFile("talus-delta", null), READ, WRITE, DELETE_ON_CLOSE)) {
      OutputStream out = Channels.newOutputStream(file);
      start.writeTo(out);
      copy(frames, out, Long.MAX_VALUE, limit);
      mapping = Arena.ofShared();
      return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), mapping);
    }
  }

  public DeltaHeader header() {
    return header;
  }

  public long size() {
    return size;
  }

  /** The records after the header. */
  Records records() {
    if (closed) {
      throw new IllegalStateException("the delta is closed");
    }
    return new Records(body.asSlice(Integer.BYTES + DeltaHeader.BYTES));
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (mapping != null) {
      mapping.close();
      mapping = null;
    }
  }
}
