package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.OnDisk;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who brings a published revision to the disk. */
@Timeout(60)
class PublishTest {
  @TempDir Path directory;

  @BeforeEach
  void create() {
    World.create(directory, Versions.GRID, Versions::advance).close();
  }

  /** As the record that the serial word names says. */
  private long durable() throws IOException {
    ByteBuffer control =
        ByteBuffer.wrap(Files.readAllBytes(directory.resolve("talus.control")))
            .order(ByteOrder.LITTLE_ENDIAN);
    return control.getLong(24_576 + (int) (control.getLong(4096) & 1) * 32_768 + 88);
  }

  private void awaitDurable(long revision) throws IOException, InterruptedException {
    while (durable() != revision) {
      Thread.sleep(10);
    }
  }

  @Test
  void aPublisherFlushesByItselfEvenDuringALongEdit() throws Exception {
    try (World world = World.open(directory)) {
      awaitDurable(world.publish(Versions::advance));
      world.publish(Versions::advance);
      world.<Exception>publish(_ -> awaitDurable(3));
    }
    assertThat(durable()).isEqualTo(4);
  }

  @Test
  void anotherWriterFlushesForOneThatDoesNot() throws Exception {
    try (World idle = OnDisk.open(directory, new UnforcedDisk.Idle());
        World other = World.open(directory)) {
      other.edit(Versions::advance);
      awaitDurable(idle.publish(Versions::advance));
    }
  }

  @Test
  void aReaderWithoutFlagsWaitsForALivingWriter() throws IOException {
    try (World world = World.open(directory);
        Jvm reader = new Jvm(Jvm.BRIEF_READER, OtherProcess.class, directory)) {
      reader.ask("open to read");
      for (long revision = 2; revision < 5; revision++) {
        world.publish(Versions::advance);
        assertThat(reader.ask("read newest")).isEqualTo(Long.toString(revision));
        assertThat(reader.ask("flush")).isEqualTo("flushed");
        assertThat(durable()).isEqualTo(revision);
      }
    }
  }

  @Test
  void aKilledPublisherLosesNothingBlocksNoFlushAndSkipsNoNumber() throws IOException {
    try (Jvm writer = new Jvm(Jvm.BRIEF_WRITER, OtherProcess.class, directory)) {
      writer.ask("open without flushing");
      assertThat(writer.ask("publish")).isEqualTo("2");
      writer.kill();
    }
    try (World reader = World.openReadOnly(directory)) {
      assertThat(Versions.requireWhole(reader.snapshot())).isEqualTo(2);
      reader.flush();
      assertThat(durable()).isEqualTo(1);
    }
    try (World world = OnDisk.open(directory, new UnforcedDisk.Idle())) {
      assertThat(world.publish(Versions::advance)).isEqualTo(3);
      assertThat(durable()).isEqualTo(2);
    }
  }

  @Test
  void aJvmThatEndsWithoutClosingFlushes() throws IOException {
    try (Jvm writer = new Jvm(Jvm.BRIEF_WRITER, OtherProcess.class, directory)) {
      writer.ask("open without flushing");
      assertThat(writer.ask("publish")).isEqualTo("2");
      assertThat(durable()).isEqualTo(1);
      writer.tell("exit");
      assertThat(writer.rest()).isEmpty();
    }
    assertThat(durable()).isEqualTo(2);
  }

  @Test
  void aFailedFsyncStopsPublishingUntilThePagesHaveBeenWrittenAgain() throws IOException {
    AtomicBoolean failing = new AtomicBoolean();
    AtomicLong written = new AtomicLong();
    UnforcedDisk disk =
        new UnforcedDisk.Idle() {
          @Override
          public void beforeWrite(int bytes) {
            written.addAndGet(bytes);
          }

          @Override
          public void force(Path file) throws IOException {
            if (failing.get()) {
              throw new IOException("Input/output error");
            }
          }
        };
    try (World world = OnDisk.open(directory, disk)) {
      world.publish(Versions::advance);
      failing.set(true);
      assertThatThrownBy(world::flush).isInstanceOf(WorldException.class);
      assertThatThrownBy(() -> world.publish(Versions::advance)).hasMessage("Input/output error");
      assertThat(durable()).isEqualTo(1);
      failing.set(false);
      written.set(0);
      world.flush();
      assertThat(written).as("nine pages").hasValueGreaterThan(9 * 100_000);
      assertThat(durable()).isEqualTo(world.verify()).isEqualTo(2);
    }
  }

  @Test
  void aWriterThatIsAheadOfTheDiskIsHeldBack() throws Exception {
    try (World world = OnDisk.open(directory, new UnforcedDisk.Idle())) {
      world.publish(Versions::advance);
      Thread.sleep(800);
      world.publish(Versions::advance);
      assertThat(durable()).isEqualTo(2);
    }
  }
}
