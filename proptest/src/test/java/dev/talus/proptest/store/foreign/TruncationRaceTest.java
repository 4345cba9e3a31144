package dev.talus.proptest.store.foreign;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A page file is truncated under a loop of single heights. Once the JIT has put the query into that
 * loop, the JVM would report the fault only after the loop had used the height.
 */
@CampaignOnly
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It does not let a mapped file be truncated")
class TruncationRaceTest {
  private static final int SIDE = 1025;
  private static final float HEIGHT = 5;
  private static final int ROUNDS = 60;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noWrongHeightGetsOut(boolean withFlags) throws IOException, InterruptedException {
    World.create(directory, Grid.of(SIDE, SIDE), edit -> edit.fillHeights(0, 0, SIDE, SIDE, HEIGHT))
        .close();
    Path pages = directory.toFile().listFiles((_, name) -> name.endsWith(".map"))[0].toPath();
    byte[] whole = Files.readAllBytes(pages);
    List<String> flags = withFlags ? List.of(Jvm.WRITER_FLAGS) : List.of();
    try (Jvm reader = new Jvm(flags, Reader.class, directory)) {
      for (int round = 0; round < ROUNDS; round++) {
        assertThat(reader.ask("read")).isEqualTo("reading");
        // Time for the JIT, which each round's exception sends back to the start.
        Thread.sleep(50);
        try (FileChannel file = FileChannel.open(pages, WRITE)) {
          file.truncate(0);
        }
        assertThat(reader.line()).isEqualTo("0 wrong heights");
        Files.write(pages, whole);
      }
    }
  }

  static final class Reader {
    private static long wrong;

    private Reader() {}

    public static void main(String[] args) {
      while (IO.readln() != null) {
        try (World world = World.openReadOnly(Path.of(args[0]));
            Snapshot now = world.snapshot()) {
          IO.println("reading");
          readForEver(now);
        } catch (WorldException | InternalError _) {
          IO.println(wrong + " wrong heights");
        }
      }
    }

    private static void readForEver(Snapshot now) {
      SplittableRandom random = new SplittableRandom(1);
      while (true) {
        if (now.height(random.nextDouble(SIDE - 1), random.nextDouble(SIDE - 1)) != HEIGHT) {
          wrong++;
        }
      }
    }
  }
}
