package dev.talus.proptest.store.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.OnDisk;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** The main class of a child JVM that does to a {@link Versions} world what each line tells it. */
public final class OtherProcess {
  private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private final Path path;
  private World world;
  private Snapshot held;

  private OtherProcess(Path path) {
    this.path = path;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    OtherProcess self = new OtherProcess(Path.of(args[0]));
    for (String line; (line = self.in.readLine()) != null; ) {
      try {
        System.out.println(self.obey(line));
      } catch (WorldException e) {
        System.out.println(e.reason() + " " + e.getMessage());
      } catch (AssertionError | InternalError e) {
        System.out.println(e);
      }
    }
  }

  private Object obey(String order) throws IOException, InterruptedException {
    return switch (order) {
      case "open to read" -> use(World.openReadOnly(path));
      case "open to write" -> use(World.open(path));
      case "open without flushing" -> use(OnDisk.open(path, new UnforcedDisk.Idle()));
      case "close" -> {
        world.close();
        yield "closed";
      }
      case "publish" -> world.publish(Versions::advance);
      case "flush" -> {
        world.flush();
        yield "flushed";
      }
      case "exit" -> {
        System.exit(0);
        yield "still here";
      }
      case "hold" -> {
        held = world.snapshot();
        yield Versions.requireWhole(held);
      }
      case "hold any" -> {
        held = world.snapshot();
        yield allAnswers(held);
      }
      case "ask held" -> allAnswers(held);
      case "ask newest" -> {
        try (Snapshot now = world.snapshot()) {
          yield allAnswers(now);
        }
      }
      case "read held until it fails" -> {
        System.out.println("reading");
        while (true) {
          Versions.requireWhole(held);
        }
      }
      case "read held" -> Versions.requireWhole(held);
      case "probe held" -> held.ground(Probe.collisionDown(), 10, 10);
      case "read newest" -> {
        try (Snapshot now = world.snapshot()) {
          yield Versions.requireWhole(now);
        }
      }
      case "stall in an edit" -> world.edit(this::stall);
      case "drop the pins in an edit" ->
          world.edit(
              edit -> {
                var _ = Files.readAllBytes(path.resolve("talus.locks"));
                stall(edit);
              });
      case "edit at once" -> world.edit(Duration.ZERO, Versions::advance);
      case "stall in a creation" -> World.create(path, Versions.GRID, this::stall);
      case "edit for ever" -> {
        while (true) {
          System.out.println(world.edit(Versions::advance));
        }
      }
      case "edit" -> world.edit(Versions::advance);
      case "edit 200 times" -> {
        for (int n = 1; n < 200; n++) {
          world.edit(Versions::advance);
        }
        yield world.edit(Versions::advance);
      }
      case "create" -> use(World.create(path, Versions.GRID, Versions::advance));
      case "compact" -> world.compact();
      case "verify" -> world.verify();
      case "back up held" -> held.backup(path.resolveSibling("copy")).revision();
      case "await after held" -> world.awaitRevisionAfter(held.cursor(), Duration.ofMinutes(1));
      case "drop the pins" -> Files.readAllBytes(path.resolve("talus.locks")).length;
      default -> throw new IllegalArgumentException(order);
    };
  }

  /** A digest of every sample, in a world of any kind. */
  private static int allAnswers(Snapshot now) {
    Area all = now.grid().area();
    float[] heights = new float[all.columns() * all.rows()];
    now.getHeights(all.i(), all.j(), all.columns(), all.rows(), heights);
    return Arrays.hashCode(heights);
  }

  private Object use(World opened) {
    world = opened;
    return world.identity();
  }

  private void stall(Edit edit) throws IOException {
    Versions.advance(edit);
    System.out.println("stalled");
    in.readLine();
  }
}
