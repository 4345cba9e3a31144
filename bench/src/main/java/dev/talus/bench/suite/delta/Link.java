package dev.talus.bench.suite.delta;

import dev.talus.Brush;
import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Noise;
import dev.talus.bench.scene.TemporaryWorlds;
import dev.talus.bench.scene.Town;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/** A source that changes a little at a time, and its replica. */
final class Link {
  /** The change, and the samples a side or the placements of the world that it is made in. */
  enum Case {
    CRATER_256,
    CRATER_8192,
    MOVE_2500,
    MOVE_250000
  }

  private static final Brush DIG = Brush.lower(0.5);
  private static final Memo<Case, Link> LINKS = new Memo<>(Link::make);

  /** Of the first delta, which held the whole world. */
  final long wholeBytes;

  final double wholeWriteSeconds;
  final double wholeApplySeconds;

  private final World source;
  private final World replica;
  private final BiConsumer<Edit, SplittableRandom> change;
  private final SplittableRandom random = new SplittableRandom(17);
  private Cursor sent;

  private Link(Path directory, BiConsumer<Edit, SplittableRandom> change) throws IOException {
    this.change = change;
    source = World.open(directory);
    Path file = TemporaryWorlds.directory().resolve("whole.delta");
    long start = System.nanoTime();
    try (Snapshot now = source.snapshot();
        OutputStream out = Files.newOutputStream(file)) {
      sent = Delta.write(now, Cursor.NONE, out);
    }
    long written = System.nanoTime();
    try (InputStream in = Files.newInputStream(file);
        Delta delta = Delta.read(in)) {
      replica = World.create(TemporaryWorlds.directory(), delta.grid(), delta);
    }
    wholeWriteSeconds = (written - start) / 1e9;
    wholeApplySeconds = (System.nanoTime() - written) / 1e9;
    wholeBytes = Files.size(file);
    Files.delete(file);
  }

  static Link of(Case which) {
    return LINKS.get(which);
  }

  private static Link make(Case which) {
    try {
      return switch (which) {
        case CRATER_256 -> craters(256);
        case CRATER_8192 -> craters(8192);
        case MOVE_2500 -> moves(2500);
        case MOVE_250000 -> moves(250_000);
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Craters of 3 m, anywhere. */
  private static Link craters(int size) throws IOException {
    return new Link(
        TemporaryWorlds.create(
            Grid.of(size, size), edit -> edit.setHeights(0, 0, size, size, Noise.terrain(size))),
        (edit, random) ->
            edit.brushCircle(DIG, random.nextDouble(size - 1), random.nextDouble(size - 1), 3));
  }

  /** Any one house is lifted. */
  private static Link moves(int count) throws IOException {
    List<Placement> houses = Town.ofOneHouse(count).placements();
    return new Link(
        TemporaryWorlds.create(Grid.of(256, 256), edit -> houses.forEach(edit::place)),
        (edit, random) -> {
          int number = random.nextInt(count);
          Placement house = houses.get(number);
          edit.move(number + 1L, house.at(house.x(), house.y(), random.nextDouble(100)));
        });
  }

  void change() {
    source.publish(edit -> change.accept(edit, random));
  }

  /** The delta that the replica lacks. */
  byte[] write() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Snapshot now = source.snapshot()) {
      Delta.write(now, sent, out);
    }
    return out.toByteArray();
  }

  long apply(byte[] bytes) throws IOException {
    try (Delta delta = Delta.read(new ByteArrayInputStream(bytes))) {
      sent = delta.to();
      return replica.publish(delta);
    }
  }

  void flush() {
    source.flush();
    replica.flush();
  }
}
