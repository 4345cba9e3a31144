package dev.talus.io.internal.terrain.prepare;

import dev.talus.io.internal.file.TemporaryFiles;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.LongConsumer;

/** Heights in a memory-mapped temporary file, south row first. They start as no data. */
final class ScratchRaster implements Closeable {
  final int columns;
  final int rows;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment heights;

  ScratchRaster(Size size, TemporaryFiles scratch) throws IOException {
    columns = size.columns();
    rows = size.rows();
    long bytes = size.samples() * Float.BYTES;
    Path file = scratch.named("heights");
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      // Written and not just mapped, because a full disk would otherwise show as a crash. A float
      // with every bit set is NaN.
      ByteBuffer blank = arena.allocate(Math.min(bytes, 1 << 20)).fill((byte) -1).asByteBuffer();
      for (long done = 0; done < bytes; ) {
        done += channel.write(blank.clear().limit((int) Math.min(blank.capacity(), bytes - done)));
      }
      heights = channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
    } catch (IOException e) {
      arena.close();
      throw new IOException(
          "the map needs %s MiB in the temporary directory %s: %s"
              .formatted((bytes >> 20) + 1, System.getProperty("java.io.tmpdir"), e.getMessage()),
          e);
    }
  }

  float get(int i, int j) {
    return heights.getAtIndex(ValueLayout.JAVA_FLOAT, (long) j * columns + i);
  }

  void set(int i, int j, float height) {
    heights.setAtIndex(ValueLayout.JAVA_FLOAT, (long) j * columns + i, height);
  }

  void getRow(int i, int j, float[] out, int at, int count) {
    MemorySegment.copy(
        heights, ValueLayout.JAVA_FLOAT, ((long) j * columns + i) * Float.BYTES, out, at, count);
  }

  /** Takes a map whose sample (0, 0) goes to (i, j). Where it has no data, what is there stays. */
  TerrainReader.Sink at(int i, int j, LongConsumer samples) {
    return (area, values) -> {
      for (int r = 0, n = 0; r < area.rows(); r++) {
        for (int c = 0; c < area.columns(); c++, n++) {
          if (!Float.isNaN(values[n])) {
            set(i + area.i() + c, j + area.j() + r, values[n]);
          }
        }
      }
      samples.accept((long) area.columns() * area.rows());
    };
  }

  @Override
  public void close() {
    arena.close();
  }
}
