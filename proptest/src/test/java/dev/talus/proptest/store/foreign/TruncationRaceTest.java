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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A page file is truncated under compiled code that is reading it. */
@CampaignOnly
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It does not let a mapped file be truncated")
class TruncationRaceTest {
  private static final int SIDE = 1025;
  private static final float HEIGHT = 5;

  @TempDir Path directory;

  /** The JVM by itself would report the fault only after the loop had used the height. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noWrongHeightGetsOut(boolean withFlags) throws IOException, InterruptedException {
    List<String> flags = withFlags ? List.of(Jvm.WRITER_FLAGS) : List.of();
    truncateUnder(flags, Reader.class, 60, "0 wrong heights");
  }

  /** Comparing the mapped pages themselves would end the JVM. */
  @Test
  void aProcessThatComparesPagesSurvives() throws IOException, InterruptedException {
    truncateUnder(List.of(Jvm.WRITER_FLAGS), Comparer.class, 60, "told");
  }

  private void truncateUnder(List<String> flags, Class<?> main, int rounds, String outcome)
      throws IOException, InterruptedException {
    World.create(directory, Grid.of(SIDE, SIDE), edit -> edit.fillHeights(0, 0, SIDE, SIDE, HEIGHT))
        .close();
    Path pages = directory.toFile().listFiles((_, name) -> name.endsWith(".map"))[0].toPath();
    byte[] whole = Files.readAllBytes(pages);
    try (Jvm child = new Jvm(flags, main, directory)) {
      for (int round = 0; round < rounds; round++) {
        assertThat(child.ask("start")).isEqualTo("started");
        // Time for the JIT, which each round's exception sends back to the start.
        Thread.sleep(50);
        try (FileChannel file = FileChannel.open(pages, WRITE)) {
          file.truncate(0);
        }
        assertThat(child.line()).isEqualTo(outcome);
        Files.write(pages, whole);
      }
    }
  }

  static final class Comparer {
    private Comparer() {}

    public static void main(String[] args) {
      while (IO.readln() != null) {
        try (World world = World.open(Path.of(args[0]));
            Snapshot before = world.snapshot()) {
          world.edit(
              edit -> {
                IO.println("started");
                while (true) {
                  edit.restore(before, edit.grid().area());
                }
              });
        } catch (WorldException | InternalError _) {
          IO.println("told");
        }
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
          IO.println("started");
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
