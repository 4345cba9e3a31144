package dev.talus.proptest.delta;

import static dev.talus.proptest.delta.Replicas.apply;
import static dev.talus.proptest.delta.Replicas.assertRefused;
import static dev.talus.proptest.delta.Replicas.assertSame;
import static dev.talus.proptest.delta.Replicas.catchUp;
import static dev.talus.proptest.delta.Replicas.cursor;
import static dev.talus.proptest.delta.Replicas.delta;
import static dev.talus.proptest.delta.Replicas.reached;
import static dev.talus.proptest.delta.Replicas.read;
import static dev.talus.proptest.delta.Replicas.replicaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Churn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a delta costs, and which world takes which delta. */
class DeltaCasesTest {
  private static final Grid GRID = Grid.of(129, 40);
  private static final Placement CRATE = Placement.of(Mesh.box(1, 1, 1));

  /** Its mesh takes over 10,000 bytes. */
  private static final Placement ROOF = new Buildings().sheet(16, 1, (x, y) -> x * y).placed();

  @TempDir Path folder;
  private World source;
  private World replica;

  @BeforeEach
  void open() throws IOException {
    source = World.create(folder.resolve("source"), GRID, edit -> edit.place(CRATE));
    replica = replicaOf(source, folder.resolve("replica"));
  }

  @AfterEach
  void close() {
    source.close();
    replica.close();
  }

  private void raise() {
    source.publish(edit -> edit.fillHeights(5, 5, 1, 1, edit.sample(5, 5) + 1));
  }

  private int bytesOf(Editor<RuntimeException> change) throws IOException {
    source.publish(change);
    return catchUp(source, replica);
  }

  @Test
  void onlyTheChangedPartsOfAPatchAreSent() throws IOException {
    assertThat(bytesOf(_ -> {})).isEqualTo(159);
    assertThat(bytesOf(edit -> edit.fillHeights(5, 5, 1, 1, 1))).isEqualTo(159 + 9 + 1027);
    assertThat(bytesOf(edit -> edit.fillHoles(5, 5, 1, 1, true))).isEqualTo(159 + 9 + 39);
    assertThat(bytesOf(edit -> edit.fillMaterials(5, 5, 1, 1, 7))).isEqualTo(159 + 9 + 517);
  }

  @Test
  void aMeshIsSentOnlyIfNoPlacementHasKeptIt() throws IOException {
    assertThat(bytesOf(edit -> List.of(ROOF, ROOF).forEach(edit::place))).isBetween(10_000, 70_000);
    assertThat(bytesOf(edit -> edit.remove(3))).isLessThan(300);
    assertThat(bytesOf(edit -> edit.move(2, ROOF.at(1, 2, 3)))).isLessThan(300);
    assertThat(bytesOf(edit -> edit.move(1, ROOF))).isLessThan(300);
    assertThat(bytesOf(edit -> edit.remove(2))).isLessThan(300);
    assertThat(bytesOf(edit -> edit.move(1, CRATE))).isGreaterThan(400);
    assertThat(bytesOf(edit -> edit.move(1, ROOF))).isGreaterThan(10_000);
    assertThat(bytesOf(edit -> edit.move(1, ROOF.at(3, 2, 1)))).isLessThan(300);

    source.publish(edit -> edit.move(1, CRATE));
    source.publish(edit -> edit.move(1, CRATE.at(1, 1, 1)));
    try (World reader = World.openReadOnly(folder.resolve("source"))) {
      assertThat(catchUp(reader, replica)).as("a swap, and then a move").isGreaterThan(400);
    }
  }

  /** Its 59 tiles each have a mesh of their own. Placement 61 has one of 288 triangles. */
  @Test
  void aTownOfTheFirstReleaseIsSentAndThenCostsWhatChanged() throws Exception {
    Path old = folder.resolve("old");
    Path archive = Path.of(getClass().getResource("/worlds/format-1-town.zip").toURI());
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> files = Files.list(zip.getPath("/"))) {
      Files.createDirectory(old);
      for (Path file : files.toList()) {
        Files.copy(file, old.resolve(file.getFileName().toString()));
      }
    }
    try (World first = World.open(old);
        World copy = replicaOf(first, folder.resolve("copy"))) {
      assertSame(first, copy);
      first.edit(edit -> edit.move(61, edit.placement(61).orElseThrow().at(1, 1, 1)));
      assertThat(catchUp(first, copy)).isEqualTo(159 + 36 + 78);
    }
  }

  @Test
  void moversAreNotSent() throws IOException {
    Movers movers = Movers.create();
    movers.add(ROOF);
    try (Snapshot now = source.snapshot(movers)) {
      assertThat(delta(now, Cursor.NONE)).isEqualTo(delta(source, Cursor.NONE));
    }
  }

  @Test
  void deltasFollowEachOtherOnOneStream() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Cursor sent = reached(replica);
    for (int n = 0; n < 3; n++) {
      raise();
      try (Snapshot now = source.snapshot()) {
        sent = Delta.write(now, sent, out);
      }
      out.write(n);
    }
    InputStream in = new ByteArrayInputStream(out.toByteArray());
    for (int n = 0; n < 3; n++) {
      try (Delta delta = Delta.read(in)) {
        assertThat(replica.edit(delta)).isEqualTo(2 + n);
      }
      assertThat(in.read()).as("the caller's own byte").isEqualTo(n);
    }
    assertSame(source, replica);
    assertThatExceptionOfType(EOFException.class).isThrownBy(() -> Delta.read(in));
  }

  @Test
  void aReplicaCarriesOnAfterARestartACompactionAndABackup() throws IOException {
    raise();
    catchUp(source, replica);
    replica.compact();
    replica.close();
    replica = World.open(folder.resolve("replica"));
    assertThat(reached(replica)).isEqualTo(cursor(source));
    try (Snapshot now = replica.snapshot()) {
      now.backup(folder.resolve("backup"));
    }
    raise();
    source.compact();
    assertThat(catchUp(source, replica)).isLessThan(1300);
    try (World restored = World.open(folder.resolve("backup"))) {
      assertThat(catchUp(source, restored)).isLessThan(1300);
    }
  }

  @Test
  void aDeltaOutOfTurnIsRefused() throws IOException {
    raise();
    byte[] first = delta(source, reached(replica));
    byte[] whole = delta(source, Cursor.NONE);
    Cursor between = cursor(source);
    raise();
    byte[] second = delta(source, between);
    assertThat(assertRefused(second, replica, Reason.OUT_OF_ORDER))
        .isEqualTo(
            "the delta leads from revision 2 to revision 3, and this world has reached revision 1");
    apply(first, replica);
    assertThat(assertRefused(first, replica, Reason.OUT_OF_ORDER)).contains("already");
    apply(second, replica);
    assertRefused(whole, replica, Reason.OUT_OF_ORDER);
    assertSame(source, replica);
    try (World blank = World.create(folder.resolve("blank"), GRID)) {
      assertThat(assertRefused(first, blank, Reason.OUT_OF_ORDER)).contains("Cursor.NONE");
    }
  }

  @Test
  void aDeltaOfAnotherWorldOrGridIsRefused() throws IOException {
    try (World twin = World.create(folder.resolve("twin"), GRID, edit -> edit.place(ROOF));
        World wider = World.create(folder.resolve("wider"), GRID.withStep(2, 1))) {
      assertRefused(delta(twin, cursor(twin)), replica, Reason.OTHER_WORLD);
      assertRefused(delta(twin, reached(replica)), replica, Reason.OTHER_WORLD);
      assertRefused(delta(wider, Cursor.NONE), replica, Reason.OTHER_GRID);
      try (Delta wide = read(delta(wider, Cursor.NONE));
          Delta whole = read(delta(twin, reached(replica)))) {
        assertThatThrownBy(() -> replica.edit(wide.overwriting())).hasMessageContaining("grid");
        replica.edit(whole.overwriting());
      }
      assertSame(twin, replica);
    }
  }

  @Test
  void aReplicaFollowsASourceThatHasLostRevisions() throws IOException {
    Path older = folder.resolve("older");
    PathUtils.copyDirectory(folder.resolve("source"), older);
    raise();
    source.publish(edit -> edit.place(ROOF));
    catchUp(source, replica);
    try (World restarted = World.openReadOnly(older)) {
      try (Delta back = read(delta(restarted, reached(replica)));
          Delta none = read(delta(source, reached(replica)))) {
        assertThat(back.startsAfresh()).isTrue();
        assertThat(none.startsAfresh()).isFalse();
      }
      catchUp(restarted, replica);
    }
  }

  @Test
  void aReplicaFollowsACopyOfItsSourceAndThenOnlyThat() throws IOException {
    PathUtils.copyDirectory(folder.resolve("source"), folder.resolve("copy"));
    try (World copy = World.open(folder.resolve("copy"))) {
      copy.edit(edit -> edit.fillHoles(5, 5, 1, 1, true));
      assertThat(cursor(copy).world()).isNotEqualTo(reached(replica).world());
      byte[] next = delta(copy, reached(replica));
      assertThat(next).hasSize(159 + 9 + 39);
      apply(next, replica);
      assertSame(copy, replica);
      assertRefused(next, replica, Reason.OUT_OF_ORDER);
    }
    raise();
    assertRefused(delta(source, reached(replica)), replica, Reason.OTHER_WORLD);
  }

  @Test
  void aCopyOfAReplicaCarriesOn() throws IOException {
    PathUtils.copyDirectory(folder.resolve("replica"), folder.resolve("copy"));
    try (World copy = World.open(folder.resolve("copy"))) {
      for (int n = 0; n < 2; n++) {
        raise();
        assertThat(catchUp(source, copy)).isLessThan(1300);
      }
    }
  }

  @Test
  void aLocalEditIsKeptUntilItIsOverwrittenOnPurpose() throws IOException {
    List<Editor<RuntimeException>> edits =
        List.of(
            edit -> edit.fillHeights(100, 30, 1, 1, 9),
            edit -> edit.fillHoles(100, 30, 1, 1, true),
            edit -> edit.place(ROOF),
            edit -> edit.remove(1),
            edit -> edit.setProperty("mine", "yes"),
            edit -> edit.setProperty(Delta.PROPERTY, "a b c"),
            edit -> edit.removeProperty(Delta.PROPERTY));
    for (Editor<RuntimeException> local : edits) {
      Cursor seen = reached(replica);
      replica.publish(local);
      raise();
      assertRefused(delta(source, seen), replica, Reason.EDITED);
      assertRefused(delta(source, Cursor.NONE), replica, Reason.EDITED);
      try (Delta part = read(delta(source, seen));
          Delta whole = read(delta(source, Cursor.NONE))) {
        assertThatThrownBy(() -> replica.publish(part.overwriting()))
            .hasMessageContaining("edited");
        replica.publish(whole.overwriting());
      }
      assertSame(source, replica);
    }
    replica.publish(edit -> edit.fillHeights(0, 0, 1, 1, edit.sample(0, 0)));
    catchUp(source, replica);
    assertThat(assertRefused(delta(replica, Cursor.NONE), source, Reason.EDITED))
        .contains("no replica");
  }

  @Test
  void aDeltaHasItsEditToItself() throws IOException {
    Cursor before = cursor(replica);
    raise();
    try (Delta delta = read(delta(source, reached(replica)));
        Delta refused = read(delta(source, cursor(source)))) {
      List<Editor<DeltaException>> mixed =
          List.of(
              edit -> {
                edit.fillHoles(1, 1, 1, 1, true);
                delta.apply(edit);
              },
              edit -> {
                delta.apply(edit);
                edit.place(CRATE);
              },
              edit -> assertThatThrownBy(() -> refused.apply(edit)).hasMessageContaining("leads"));
      for (Editor<DeltaException> editor : mixed) {
        assertThatIllegalStateException().isThrownBy(() -> replica.publish(editor));
      }
    }
    Delta closed = read(delta(source, reached(replica)));
    closed.close();
    assertThatIllegalStateException().isThrownBy(() -> replica.publish(closed));
    assertThat(cursor(replica)).isEqualTo(before);
  }

  @Test
  void propertiesMustLeaveRoomForTheReplicasRecord() throws IOException {
    bytesOf(edit -> edit.setProperty("a", "x".repeat(31_895)));
    source.publish(edit -> edit.setProperty("a", "x".repeat(31_896)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Snapshot now = source.snapshot()) {
      assertThatThrownBy(() -> Delta.write(now, Cursor.NONE, out)).hasMessageContaining("31900");
    }
    assertThat(out.size()).isZero();
  }

  @Test
  void aReplicaThatMissedForgottenRemovalsGetsEveryPlacementButNoTerrain(@TempDir Path place)
      throws IOException {
    Placement crate = Placement.of(Mesh.box(1, 2, 3));
    try (World server = World.create(place.resolve("server"), Grid.of(40, 40))) {
      server.publish(
          edit -> {
            edit.fillHeights(0, 0, 40, 40, 3);
            IntStream.range(0, 3).forEach(n -> edit.place(crate.at(n, 0, 0)));
          });
      try (World client = Replicas.replicaOf(server, place.resolve("client"))) {
        server.publish(edit -> edit.remove(2));
        server.publish(Churn::forgetRemovals);
        assertThat(Replicas.catchUp(server, client)).isEqualTo(159 + 36 + 2 * 78);
      }
    }
  }

  @Test
  void theDeltaOfASnapshotThatIsClosedMeanwhileNeverEnds() throws IOException {
    source.publish(edit -> edit.place(new Buildings().sheet(40, 1, (x, y) -> x * y).placed()));
    Snapshot now = source.snapshot();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    OutputStream closing =
        new OutputStream() {
          @Override
          public void write(int value) {
            now.close();
            bytes.write(value);
          }
        };
    assertThatIllegalStateException().isThrownBy(() -> Delta.write(now, Cursor.NONE, closing));
    assertRefused(bytes.toByteArray(), replica, Reason.TRUNCATED);
  }
}
