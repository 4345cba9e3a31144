package dev.talus.proptest.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.ChronicleView;
import dev.talus.proptest.store.rig.UnforcedDisk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A world that outgrows its page file gets another. */
class GrowthTest {
  private static final int PAGES_A_SIDE = 10;
  private static final int PAGES = PAGES_A_SIDE * PAGES_A_SIDE;
  private static final int SIZE = PAGES_A_SIDE * Grid.PAGE_CELLS + 1;
  private static final Grid GRID = Grid.of(SIZE, SIZE);

  @TempDir Path directory;

  private static int middle(int page) {
    return page * Grid.PAGE_CELLS + 64;
  }

  private static void raise(World world, int page) {
    world.edit(
        edit ->
            edit.fillHeights(
                middle(page % PAGES_A_SIDE), middle(page / PAGES_A_SIDE), 1, 1, page + 1f));
  }

  private static void requireRaised(Snapshot now, int pages) {
    for (int page = 0; page < PAGES; page++) {
      assertThat(now.height(middle(page % PAGES_A_SIDE), middle(page / PAGES_A_SIDE)))
          .isEqualTo(page < pages ? page + 1 : 0);
    }
  }

  private String[] pageFiles() {
    return directory.toFile().list((_, name) -> name.endsWith(".map"));
  }

  @Test
  void noEditCopiesPagesAndEveryoneFollows() throws IOException {
    AtomicLong written = new AtomicLong();
    UnforcedDisk counting =
        new UnforcedDisk() {
          @Override
          public void beforeWrite(int bytes) {
            written.addAndGet(bytes);
          }
        };
    try (World one = OnDisk.create(directory, GRID, counting, _ -> {});
        World other = OnDisk.open(directory, counting);
        World reader = World.openReadOnly(directory);
        PageWindow window = PageWindow.of(SIZE)) {
      for (int page = 0; page < PAGES; page++) {
        written.set(0);
        raise(page % 3 == 0 ? other : one, page);
        assertThat(written).hasValueLessThan(200_000);
        try (Snapshot now = reader.snapshot()) {
          requireRaised(now, page + 1);
          window.moveTo(now, 0, 0);
        }
      }
      assertThat(pageFiles()).hasSize(2);
      assertThat(ChronicleView.read(directory)).hasSize(PAGES + 2);
      one.compact();
      assertThat(pageFiles()).hasSize(1);
      requireRaised(reader.snapshot(), PAGES);
    }
  }

  @Test
  void theFirstLoadOfAWorldGetsOneFile() {
    World.create(directory, GRID, edit -> edit.fillHeights(0, 0, SIZE, SIZE, 3)).close();
    assertThat(pageFiles()).hasSize(1);
  }

  /** A page that is damaged afterwards shows whether a reader checks it again. */
  @Test
  void aReaderKeepsItsChecksOfUnchangedPagesAcrossCompaction() throws IOException {
    try (World world = OnDisk.create(directory, GRID, new UnforcedDisk(), _ -> {});
        World reader = World.openReadOnly(directory)) {
      raise(world, 0);
      raise(world, 1);
      requireRaised(reader.snapshot(), 2);
      raise(world, 2);
      world.compact();
      long first = ChronicleView.firstValueOffset(directory);
      try (RandomAccessFile map =
          new RandomAccessFile(ChronicleView.only(directory, "*.map").toFile(), "rw")) {
        for (int slot = 1; slot <= 3; slot++) {
          map.seek(first + slot * 102_528L + 66_600);
          map.write(1);
        }
      }
      Snapshot now = reader.snapshot();
      assertThat(now.height(middle(1), middle(0))).isEqualTo(2);
      assertThatThrownBy(() -> now.height(middle(2), middle(0))).hasMessageContaining("checksum");
    }
  }

  @Test
  void aDamagedLinkBetweenFilesIsNamed() throws IOException {
    try (World world = OnDisk.create(directory, GRID, new UnforcedDisk(), _ -> {})) {
      for (int page = 0; page < 70; page++) {
        raise(world, page);
      }
    }
    try (RandomAccessFile map =
        new RandomAccessFile(directory.resolve("pages-2.map").toFile(), "rw")) {
      map.seek(map.length() - 24);
      map.write(9);
    }
    assertThatThrownBy(() -> World.openReadOnly(directory))
        .hasMessageContaining("pages-2.map is damaged");
  }
}
