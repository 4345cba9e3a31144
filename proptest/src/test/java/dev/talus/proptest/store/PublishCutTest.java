package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Mesh;
import dev.talus.OnDisk;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.PowerCutDisk;
import dev.talus.proptest.store.rig.PowerCutDisk.Moment;
import dev.talus.proptest.store.rig.Sectors;
import dev.talus.proptest.store.rig.Steps;
import dev.talus.proptest.store.rig.Steps.State;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cuts the power among published edits, as {@link PowerCutTest} does among durable ones. */
@Campaign
class PublishCutTest {
  private static final int CUTS = Integer.getInteger("talus.cuts", Effort.size(1, 6));
  private static final int CUTS_A_RECOVERY = 12;

  private final Random random = new Random(Effort.seed());

  /** Every revision that the world has had, from the last durable one on. */
  private final List<State> allowed = new ArrayList<>();

  private PowerCutDisk disk;
  private World world;
  private int cuts;
  private int losses;

  @BeforeEach
  void create(@TempDir Path scratch) throws IOException {
    disk = new PowerCutDisk(scratch, Moment.EMPTY);
    world = OnDisk.create(disk.directory, Steps.SMALL, disk, Steps::advance);
    allowed.add(Steps.newest(world));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void theWorldOpensWholeAndNoOlderThanTheLastFlushEditOrClose() throws IOException {
    publish();
    try (Snapshot _ = world.snapshot()) {
      publish();
      // The file is full, so this one adds another.
      publish();
    }
    assertThat(disk.directory.resolve("pages-2.map")).exists();
    sweep(World::flush, true);
    publish();
    publish();
    sweep(open -> open.edit(Steps::advance), true);
    publish();
    sweep(World::compact, true);
    publish();
    sweep(World::close, true);
    assertThat(losses).as("cuts that lost a published revision").isGreaterThan(20);
  }

  @Test
  void aPublishedEditWaitsForNoFsyncEvenIfItGrowsTheWorldAndChangesTheTown() {
    world.publish(Steps::advance);
    int before = disk.fsyncs();
    try (Snapshot _ = world.snapshot()) {
      for (int n = 0; n < 6; n++) {
        world.publish(Steps::advance);
      }
    }
    assertThat(disk.directory.resolve("pages-3.map")).exists();
    assertThat(disk.fsyncs()).isEqualTo(before);
  }

  @Test
  void placingAMeshAgainDoesNotEndangerTheDurableTown() throws IOException {
    Mesh mesh = FormatTwoWorld.dunes();
    long[] id = new long[1];
    world.edit(edit -> id[0] = edit.place(Placement.of(mesh)));
    world.publish(edit -> edit.remove(id[0]));
    Moment end = disk.during(() -> world.publish(edit -> edit.place(Placement.of(mesh)))).getLast();
    for (int n = 0; n < 10 * CUTS; n++) {
      try (Scratch scratch = new Scratch();
          World after = World.openReadOnly(end.cut(random).writeTo(scratch.path()))) {
        assertThat(after.verify()).isBetween(2L, 4L);
      }
    }
  }

  @Test
  void aCutAfterClosingSkipsNoNumbers() throws IOException {
    world.publish(Steps::advance);
    Moment end = disk.during(world::close).getLast();
    try (Scratch scratch = new Scratch();
        World after = OnDisk.open(end.cut(random).writeTo(scratch.path()), new UnforcedDisk())) {
      assertThat(after.edit(Steps::advance)).isEqualTo(3);
    }
  }

  /** What a reader relies on when it flushes after a publisher has died. */
  @Test
  void aPublishedRevisionThatIsAllOnDiskIsNeverLost() throws IOException {
    world.publish(Steps::advance);
    Moment end = disk.during(() -> world.publish(Steps::advance)).getLast();
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk next = new PowerCutDisk(scratch.path(), end.fsynced());
      try (World after = OnDisk.open(next.directory, next)) {
        for (Moment moment : next.during(() -> after.publish(Steps::advance))) {
          assertThat(moment.cut(random).inspect().step()).isBetween(3, 4);
        }
        assertThat(ChronicleView.read(next.directory)).hasSizeGreaterThan(6);
      }
    }
  }

  private void publish() throws IOException {
    sweep(open -> open.publish(Steps::advance), false);
  }

  private void sweep(Consumer<World> action, boolean durable) throws IOException {
    List<Moment> moments = disk.during(() -> action.accept(world));
    State after = Steps.inspect(disk.directory);
    allowed.add(after);
    for (Moment moment : moments) {
      for (int n = 0; n < CUTS; n++) {
        Moment cut = moment.cut(random);
        State found = cut.inspect();
        assertThat(found).isIn(allowed);
        losses += found.revision() < after.revision() - 1 ? 1 : 0;
        if (cuts++ % CUTS_A_RECOVERY == 0) {
          recover(cut, found);
        }
      }
    }
    if (durable) {
      for (int n = 0; n < 4 * CUTS; n++) {
        assertThat(moments.getLast().cut(random).inspect()).isEqualTo(after);
      }
      allowed.retainAll(List.of(after));
    }
  }

  /** Edits on past every number that was lost, with a second cut on the way. */
  private void recover(Moment cut, State found) throws IOException {
    try (Scratch scratch = new Scratch()) {
      PowerCutDisk next = new PowerCutDisk(scratch.path(), cut);
      Moment second;
      try (World after = OnDisk.open(next.directory, next)) {
        assertThat(Steps.newest(after)).isEqualTo(found);
        second = Sectors.any(next.during(() -> after.edit(_ -> {})), random).cut(random);
      }
      try (Scratch again = new Scratch();
          World after = OnDisk.open(second.writeTo(again.path()), new UnforcedDisk())) {
        assertThat(Steps.newest(after).step()).isEqualTo(found.step());
        for (int n = 0; n < 4; n++) {
          after.publish(Steps::advance);
        }
        assertThat(Steps.inspect(again.path()).step()).isEqualTo(found.step() + 4);
        requireOnlyLostCursorsStartAfresh(after, found);
      }
    }
  }

  /** The last revision may have been on its way at the cut, and then had no cursor yet. */
  private void requireOnlyLostCursorsStartAfresh(World after, State found) {
    try (Snapshot now = after.snapshot()) {
      long last = allowed.getLast().revision();
      for (long revision = 0; revision < Math.max(last, found.revision() + 1); revision++) {
        Changes changes = now.changedSince(new Cursor(after.identity(), revision));
        assertThat(changes.startsAfresh()).isEqualTo(revision > found.revision());
        assertThat(changes.patches()).isNotEmpty();
      }
    }
  }
}
