package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.Victim.Work;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.Steps.State;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills writers and readers with SIGKILL at random, while this process edits and reads too. The
 * property {@code talus.kills} says how many.
 */
@Campaign
class KillTest {
  private static final int KILLS = Integer.getInteger("talus.kills", Effort.size(20, 80));
  private static final int READERS = 3;
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final List<Work> WRITERS =
      List.of(Work.EDITING, Work.PUBLISHING, Work.GROWING, Work.COMPACTING, Work.CREATING);

  private final Random random = new Random(Effort.seed());
  private final Map<String, Integer> tally = new TreeMap<>();

  /** By step, the revision with which an edit returned. */
  private final TreeMap<Integer, Long> acknowledged = new TreeMap<>();

  private Path path;

  @Test
  void noAcknowledgedEditIsLostNoRevisionMixedAndNobodyBlocked(@TempDir Path directory)
      throws IOException {
    path = directory.resolve("world");
    try (World world = World.create(path, Steps.LARGE)) {
      step(world);
      for (int round = 0; round * (1 + READERS) < KILLS; round++) {
        killAll(world, WRITERS.get(round % WRITERS.size()));
        inspectWreckage();
        // Otherwise the next child does the recovery, and may be killed in it.
        if (random.nextBoolean()) {
          step(world);
        }
      }
      step(world);
      assertThat(acknowledged.lastEntry().getValue())
          .as("numbers that a kill skipped")
          .isLessThan(1_000_000);
      world.compact();
      assertThat(Steps.inspect(path).step()).isEqualTo(acknowledged.lastKey());
      assertThat(List.of(count("pages-"), count("mesh-"))).containsExactly(1, 1);
    }
    assertEveryTownFileIsNeeded(directory.resolve("aside"));
    System.out.println("After " + acknowledged.size() + " acknowledged edits: " + tally);
    assertThat(tally).containsKeys("writers killed", "readers killed", "edits by children");
  }

  /** A town may have several tables, so their number does not show a leftover. */
  private void assertEveryTownFileIsNeeded(Path aside) throws IOException {
    assertThat(count("town-")).isPositive();
    for (String name : path.toFile().list((_, file) -> file.startsWith("town-"))) {
      Files.move(path.resolve(name), aside);
      assertThatThrownBy(() -> Steps.inspect(path), name).isInstanceOf(WorldException.class);
      Files.move(aside, path.resolve(name));
    }
  }

  private void killAll(World world, Work work) throws IOException {
    List<Jvm> children = new ArrayList<>();
    try {
      Jvm writer = new Jvm(Jvm.BRIEF_WRITER, Victim.class, path, work);
      children.add(writer);
      for (int n = 0; n < READERS; n++) {
        children.add(new Jvm(Jvm.BRIEF_READER, Victim.class, path, Work.READING));
      }
      for (Jvm child : children) {
        assertThat(child.line()).isEqualTo("ready");
      }
      int files = count("pages-");
      for (Jvm child : children) {
        child.tell("go");
      }
      for (int n = random.nextInt(work == Work.EDITING || work == Work.PUBLISHING ? 1 : 0, 4);
          n > 0;
          n--) {
        acknowledgeFromChild(writer.line());
      }
      Collections.shuffle(children, random);
      for (Jvm child : children) {
        boolean isWriter = child.equals(writer);
        // Not after the writer's death, whose traces are still to be seen.
        if (writer.isAlive() && random.nextInt(3) == 0) {
          step(world);
        }
        if (isWriter && (work == Work.GROWING || work == Work.COMPACTING)) {
          awaitAnotherPageFile(writer, files);
        }
        boolean slow = isWriter && work == Work.CREATING;
        LockSupport.parkNanos(random.nextLong(slow ? 200_000_000 : 30_000_000));
        assertThat(child.isAlive()).as(child.errors()).isTrue();
        child.kill();
        assertThat(child.errors()).doesNotContain("\tat ");
        note(isWriter ? "writers killed" : "readers killed");
        child.rest().forEach(this::acknowledgeFromChild);
        assertThat(Steps.newest(world).step()).isGreaterThanOrEqualTo(acknowledged.lastKey());
      }
      if (count("pages-") > files) {
        note("writers killed beside a new page file while " + work);
      }
    } finally {
      for (Jvm child : children) {
        child.close();
      }
    }
  }

  private void awaitAnotherPageFile(Jvm writer, int files) {
    while (count("pages-") == files && writer.isAlive()) {
      LockSupport.parkNanos(200_000);
    }
  }

  private void inspectWreckage() throws IOException {
    State state = Steps.inspect(path);
    assertThat(state.step()).isGreaterThanOrEqualTo(acknowledged.lastKey());
    assertThat(state.revision()).isGreaterThanOrEqualTo(acknowledged.lastEntry().getValue());
    if (Files.readAllBytes(path.resolve("talus.control"))[4112] != 0) {
      note("writers killed with an edit half written");
    }
    Path creations = Files.createDirectories(Victim.creations(path));
    try (Stream<Path> worlds = Files.list(creations)) {
      worlds.forEach(this::requireWholeOrCreatable);
    }
    PathUtils.deleteDirectory(creations);
  }

  private void requireWholeOrCreatable(Path created) {
    try {
      World.openReadOnly(created).close();
    } catch (WorldException e) {
      assertThat(e.reason()).isEqualTo(WorldException.Reason.NOT_A_WORLD);
      note("writers killed in a creation or a backup");
      World.create(created, Steps.LARGE, Steps::advance).close();
    }
    assertThat(Steps.inspect(created).step()).isPositive();
  }

  private void step(World world) {
    int[] step = new int[1];
    long revision = world.edit(PATIENCE, edit -> step[0] = Steps.advance(edit));
    acknowledge(revision + " " + step[0]);
  }

  private void acknowledgeFromChild(String line) {
    acknowledge(line);
    note("edits by children");
  }

  /** Each edit takes the step after the one it finds, so a lost edit's step is taken twice. */
  private void acknowledge(String line) {
    String[] words = line.split(" ", -1);
    assertThat(acknowledged.put(Integer.valueOf(words[1]), Long.valueOf(words[0])))
        .as("an earlier revision with step %s", words[1])
        .isNull();
  }

  private int count(String prefix) {
    return path.toFile().list((_, name) -> name.startsWith(prefix)).length;
  }

  private void note(String event) {
    tally.merge(event, 1, Integer::sum);
  }
}
