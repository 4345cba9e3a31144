package dev.talus.proptest.store;

import dev.talus.Editor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;

/**
 * The main class of a child JVM that works on a {@link Steps} world until it is killed. It says
 * when it is ready, and starts on the first byte of its input. Any fault ends it, which its parent
 * sees.
 */
final class Victim {
  /** What a child spends its time on. */
  enum Work {
    EDITING,
    PUBLISHING,
    GROWING,
    COMPACTING,
    CREATING,
    READING
  }

  private final Path path;
  private final World world;
  private final Random random = new Random();
  private final Deque<Snapshot> held = new ArrayDeque<>();
  private long lastRead;
  private int created;
  private boolean publishes;

  private Victim(Path path, World world) {
    this.path = path;
    this.world = world;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path path = Path.of(args[0]);
    Work work = Work.valueOf(args[1]);
    Victim self =
        new Victim(path, work == Work.READING ? World.openReadOnly(path) : World.open(path));
    if (work == Work.GROWING) {
      // A compacted file has little room, so a few pinned revisions fill it.
      self.world.compact();
    }
    self.read();
    System.out.println("ready");
    if (System.in.read() < 0) {
      return;
    }
    for (ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
        parent.isAlive(); ) {
      switch (work) {
        case EDITING -> self.step();
        case PUBLISHING -> self.publish();
        case GROWING -> self.grow();
        case COMPACTING -> self.compact();
        case CREATING -> self.create();
        case READING -> {
          self.read();
          Thread.sleep(2);
        }
      }
    }
  }

  private void step() {
    int[] step = new int[1];
    Editor<RuntimeException> advance = edit -> step[0] = Steps.advance(edit);
    long revision =
        publishes && random.nextInt(8) > 0 ? world.publish(advance) : world.edit(advance);
    System.out.println(revision + " " + step[0]);
  }

  private void publish() {
    publishes = true;
    step();
    if (random.nextInt(8) == 0) {
      world.flush();
    }
  }

  private void grow() {
    publishes = random.nextBoolean();
    Steps.requireWhole(held.getFirst());
    held.add(world.snapshot());
    step();
  }

  private void compact() {
    world.compact();
    step();
  }

  private void create() {
    step();
    try (Snapshot now = world.snapshot()) {
      now.backup(creations(path).resolve("copy" + created++));
    }
    World.create(creations(path).resolve("new" + created++), Steps.LARGE, Steps::advance).close();
  }

  static Path creations(Path world) {
    return world.resolveSibling("creations");
  }

  private void read() {
    held.add(world.snapshot());
    long revision = Steps.requireWhole(held.getLast()).revision();
    if (revision < lastRead) {
      throw new AssertionError("revision " + revision + " came after " + lastRead);
    }
    lastRead = revision;
    Steps.requireWhole(held.getFirst());
    while (held.size() > 1 && random.nextBoolean()) {
      (random.nextInt(8) == 0 ? held.removeFirst() : held.removeLast()).close();
    }
    if (random.nextInt(8) == 0) {
      world.verify();
    } else if (random.nextInt(16) == 0) {
      world.flush();
    }
  }
}
