package dev.talus.bench.suite.store;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One durable edit, the least that one could cost, and a reader's step to it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class Edits {
  /** The writer's side. */
  @State(Scope.Benchmark)
  public static class Writer {
    @Param({"256", "8192"})
    int size;

    EditedWorld edited;

    @Setup
    public void open() {
      edited = EditedWorld.of(size);
    }
  }

  @Benchmark
  public long onePatch(Writer writer) {
    return writer.edited.editPatch();
  }

  /** Another opening of the world, which is one edit behind before each call. */
  @State(Scope.Benchmark)
  public static class Reader {
    World world;

    @Setup
    public void open(Writer writer) {
      world = World.openReadOnly(writer.edited.directory);
    }

    @Setup(Level.Invocation)
    public void fallBehind(Writer writer) {
      writer.edited.editPatch();
    }

    @TearDown
    public void close() {
      world.close();
    }
  }

  @Benchmark
  public long newestSnapshot(Reader reader) {
    try (Snapshot now = reader.world.snapshot()) {
      return now.revision();
    }
  }

  /** A file beside the worlds whose blocks exist already, so that an fsync writes no metadata. */
  @State(Scope.Benchmark)
  public static class BareFile {
    static final int BLOCK_BYTES = 4096;

    final ByteBuffer patch =
        ByteBuffer.allocateDirect(EditedWorld.INNER * EditedWorld.INNER * Float.BYTES);
    final ByteBuffer record = ByteBuffer.allocateDirect(Long.BYTES);
    FileChannel file;

    @Setup
    public void open() throws IOException {
      file = FileChannel.open(Files.createTempFile("talus-bench", ".bare"), WRITE, DELETE_ON_CLOSE);
      file.write(ByteBuffer.allocate(2 * BLOCK_BYTES));
      file.force(true);
    }

    @TearDown
    public void close() throws IOException {
      file.close();
    }
  }

  /** A patch's heights and an fsync, then the word that commits them and an fsync. */
  @Benchmark
  public void bare(BareFile bare) throws IOException {
    bare.file.write(bare.patch.clear(), 0);
    bare.file.force(false);
    bare.file.write(bare.record.clear(), BareFile.BLOCK_BYTES);
    bare.file.force(false);
  }
}
