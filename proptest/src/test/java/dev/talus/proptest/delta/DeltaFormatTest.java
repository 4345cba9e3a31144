package dev.talus.proptest.delta;

import static dev.talus.proptest.delta.Framing.FULL;
import static dev.talus.proptest.delta.Framing.body;
import static dev.talus.proptest.delta.Framing.framed;
import static dev.talus.proptest.delta.Framing.wrap;
import static dev.talus.proptest.delta.Replicas.apply;
import static dev.talus.proptest.delta.Replicas.assertRefused;
import static dev.talus.proptest.delta.Replicas.assertSame;
import static dev.talus.proptest.delta.Replicas.cursor;
import static dev.talus.proptest.delta.Replicas.delta;
import static dev.talus.proptest.delta.Replicas.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Collision;
import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.DeltaException;
import dev.talus.DeltaException.Reason;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bytes of a delta: frozen, damaged, cut short, forged and too many. */
class DeltaFormatTest {
  private static final Grid GRID =
      Grid.of(145, 17)
          .withFirstIndex(-3, 2)
          .withOrigin(10, 20)
          .withStep(0.5, -2)
          .withFold(Fold.CHECKERBOARD)
          .withClamp(true)
          .withDefaultHeight(21);
  private static final Placement CRATE = Placement.of(Mesh.box(1, 2, 3));

  // In a body.
  private static final int FROM_OFFSET = 4;
  private static final int TO_OFFSET = 28;
  private static final int PAGES_OFFSET = 107;
  private static final int PLACEMENTS_OFFSET = 119;

  @TempDir Path folder;
  private World source;
  private World replica;
  private byte[] first;
  private byte[] second;

  /** Between them, the two revisions need every kind of record. */
  private static void firstRevision(Edit edit) {
    edit.fillHeights(141, 18, 1, 1, -0f);
    edit.place(CRATE);
    edit.place(CRATE.at(1, 2, 3).withTurn(30).withName("Tür"));
    edit.setProperty("region", "Île");
  }

  private static void secondRevision(Edit edit) {
    edit.setNoData(0, 3, 2, 2);
    edit.fillMaterials(0, 3, 3, 1, 65_535);
    edit.fillHoles(130, 4, 9, 1, true);
    edit.remove(1);
    edit.move(2, CRATE.withRotation(1, 2, 3, 4).withScale(1, -2, 3).withLayers(6));
    edit.place(Placement.of(Mesh.box(4, 4, 4)).withCollision(Collision.WALL));
    edit.remove(edit.place(CRATE));
    edit.setProperty("water", "20");
  }

  @BeforeEach
  void open() throws IOException {
    source = World.create(folder.resolve("source"), GRID, DeltaFormatTest::firstRevision);
    first = delta(source, Cursor.NONE);
    Cursor between = cursor(source);
    source.publish(DeltaFormatTest::secondRevision);
    second = delta(source, between);
    replica = World.create(folder.resolve("replica"), GRID);
  }

  @AfterEach
  void close() {
    source.close();
    replica.close();
  }

  private static byte[] frozen(String name) throws IOException {
    try (InputStream in = DeltaFormatTest.class.getResourceAsStream("/deltas/" + name)) {
      return in.readAllBytes();
    }
  }

  /** Every later version of Talus must take these. */
  @Test
  void theFrozenDeltasOfFormatOneApply() throws IOException {
    apply(frozen("format-1-whole.delta"), replica);
    apply(frozen("format-1-next.delta"), replica);
    try (Snapshot expected = source.snapshot();
        Snapshot actual = replica.snapshot()) {
      assertSame(expected, actual);
    }
    replica.publish(edit -> assertThat(edit.place(CRATE)).isEqualTo(5));
  }

  @Test
  void theSameEditsGiveTheFrozenBytes() throws IOException {
    assertSameButForIdentity(first, frozen("format-1-whole.delta"));
    assertSameButForIdentity(second, frozen("format-1-next.delta"));
  }

  private static void assertSameButForIdentity(byte[] written, byte[] frozen) {
    byte[] body = body(frozen);
    System.arraycopy(body(written), FROM_OFFSET, body, FROM_OFFSET, 16);
    System.arraycopy(body(written), TO_OFFSET, body, TO_OFFSET, 16);
    assertThat(written).isEqualTo(framed(1, body));
  }

  @Test
  void everyChangedByteAndEveryCutIsRefused() throws IOException {
    apply(first, replica);
    for (int at = 0; at < second.length; at++) {
      byte[] damaged = second.clone();
      damaged[at] ^= (byte) (1 << at % 8);
      assertRefused(damaged, replica, Reason.DAMAGED);
      if (at > 0) {
        assertRefused(Arrays.copyOf(second, at), replica, Reason.TRUNCATED);
      }
    }
    apply(second, replica);
    assertSame(source, replica);
  }

  @Test
  void framesCannotBeLostOrSwapped() throws IOException {
    source.publish(edit -> edit.place(new Buildings().sheet(64, 1, (x, y) -> x * y).placed()));
    byte[] whole = delta(source, Cursor.NONE);
    int frame = FULL + 12;
    assertThat(whole).hasSizeGreaterThan(3 * frame).isEqualTo(framed(1, body(whole)));
    assertRefused(Arrays.copyOf(whole, 16 + 2 * frame), replica, Reason.TRUNCATED);
    byte[] swapped = whole.clone();
    System.arraycopy(whole, 16 + frame, swapped, 16 + 2 * frame, frame);
    System.arraycopy(whole, 16 + 2 * frame, swapped, 16 + frame, frame);
    assertRefused(swapped, replica, Reason.DAMAGED);
    byte[] shorter = Arrays.copyOf(whole, whole.length - frame);
    System.arraycopy(whole, 16 + 2 * frame, shorter, 16 + frame, shorter.length - 16 - frame);
    assertRefused(shorter, replica, Reason.DAMAGED);
  }

  /** Some such changes make another sound delta. None may end in any other exception. */
  @Test
  void nonsenseWithRightChecksumsIsRefused() throws IOException {
    apply(first, replica);
    byte[] body = body(second);
    int refused = 0;
    for (int at = 0; at < body.length; at++) {
      byte[] forged = body.clone();
      forged[at] = (byte) (forged[at] == 0x7f ? 0xff : 0x7f);
      try (Delta delta = read(framed(1, forged))) {
        replica.publish(
            edit -> {
              delta.apply(edit);
              throw new CancellationException();
            });
      } catch (DeltaException _) {
        refused++;
      } catch (CancellationException _) {
        // It was sound.
      }
    }
    assertThat(refused).isBetween(600, body.length - 1500);
    assertRefused(framed(1, Arrays.copyOf(body, body.length - 1)), replica, Reason.DAMAGED);
    assertRefused(framed(1, Arrays.copyOf(body, body.length + 4)), replica, Reason.DAMAGED);
    wrap(body).putInt(PAGES_OFFSET, 1);
    assertThat(assertRefused(framed(1, body), replica, Reason.DAMAGED)).contains("too many pages");
    apply(second, replica);
    assertSame(source, replica);
    replica.verify();
  }

  @Test
  void aNewerFormatIsNamed() {
    assertThat(assertRefused(framed(2, body(first)), replica, Reason.NEWER_FORMAT))
        .contains("format 2", "upgrade");
  }

  @Test
  void theLimitCountsTheRoomThatADeltaTakes() throws IOException {
    long size = first.length + 102_464L + 4096 + 2 * 512;
    try (Delta delta = Delta.read(new ByteArrayInputStream(first), size)) {
      assertThat(delta.size()).isEqualTo(size);
    }
    assertThatThrownBy(() -> Delta.read(new ByteArrayInputStream(first), size - 1))
        .hasMessageEndingWith("the limit is " + (size - 1));

    byte[] body = body(first);
    wrap(body).putInt(PAGES_OFFSET, 50_000);
    assertRefused(framed(1, body), replica, Reason.TOO_LARGE);

    wrap(body).putInt(PAGES_OFFSET, 1).putInt(PLACEMENTS_OFFSET, Integer.MAX_VALUE);
    try (Delta delta = Delta.read(new ByteArrayInputStream(framed(1, body)), Long.MAX_VALUE)) {
      assertThatThrownBy(() -> replica.publish(delta)).hasMessageContaining("would not fit a heap");
    }
  }

  @Test
  void readingStopsAtTheLimit() {
    InputStream in = new ByteArrayInputStream(framed(1, Arrays.copyOf(body(first), 4 << 20)));
    assertThatThrownBy(() -> Delta.read(in, 2 << 20)).hasMessageContaining("the limit is");
    assertThat(((ByteArrayInputStream) in).available()).isGreaterThan(2 << 20);
  }
}
