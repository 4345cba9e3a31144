package dev.talus.proptest.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.support.CampaignOnly;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After a power cut a reader and a writer start together, as the services of a machine do. */
@CampaignOnly
class RestartTest {
  private static final int SIDE = 1025;
  private static final float LAST_HEIGHT = 3.25f;

  @TempDir Path folder;

  @Test
  void aReaderOpensWhileAWriterUndoesThePublishedRevision() throws IOException {
    Path cut = folder.resolve("cut");
    Path original = folder.resolve("original");
    World.create(original, Grid.of(SIDE, SIDE), edit -> edit.fillHeights(0, 0, SIDE, SIDE, 1))
        .close();
    try (World world = OnDisk.open(original, new UnforcedDisk.Idle())) {
      world.publish(edit -> edit.fillHeights(0, 0, SIDE, SIDE, 2));
      world.publish(edit -> edit.fillHeights(SIDE - 9, SIDE - 9, 4, 1, LAST_HEIGHT));
      PathUtils.copyDirectory(original, cut);
    }
    assertThat(tearLastPage(cut)).isTrue();

    for (int round = 0; round < 20; round++) {
      Path live = folder.resolve("live");
      PathUtils.copyDirectory(cut, live);
      try (World writer = OnDisk.open(live, new UnforcedDisk())) {
        int delayMs = round % 5;
        CompletableFuture<Long> recovery =
            CompletableFuture.supplyAsync(
                () -> writer.edit(edit -> edit.setProperty("recovered", "yes")),
                CompletableFuture.delayedExecutor(delayMs, TimeUnit.MILLISECONDS));
        while (!recovery.isDone()) {
          try (World reader = World.openReadOnly(live);
              Snapshot now = reader.snapshot()) {
            assertThat(now.height(5, 5)).isEqualTo(1);
          }
        }
        assertThat(recovery.join()).isGreaterThan(1_000_000);
      }
      PathUtils.deleteDirectory(live);
    }
  }

  /** An opener checks that page last, so it is busy with the lost revision for longest. */
  private static boolean tearLastPage(Path world) throws IOException {
    byte[] wanted = ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putFloat(LAST_HEIGHT).array();
    for (File pages : world.toFile().listFiles((_, name) -> name.endsWith(".map"))) {
      byte[] bytes = Files.readAllBytes(pages.toPath());
      for (int at = 0; at + 8 <= bytes.length; at += 4) {
        if (Arrays.equals(bytes, at, at + 4, wanted, 0, 4)
            && Arrays.equals(bytes, at + 4, at + 8, wanted, 0, 4)) {
          try (FileChannel file = FileChannel.open(pages.toPath(), WRITE)) {
            return file.write(ByteBuffer.allocate(4), at) == 4;
          }
        }
      }
    }
    return false;
  }
}
