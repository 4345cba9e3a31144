package dev.talus.proptest.query.detail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which pages a viewer gets, and how many of them are in memory. */
class PageWindowTest {
  private static final int PAGE_KIB = 100;

  /** What Linux may map on either side of a page that is read. */
  private static final int SPILL_KIB = 2048;

  @TempDir Path directory;

  @Test
  void onePageAtACentreTwoAtABorderAndFourAtACorner() {
    try (World world = World.create(directory, Grid.activeWorlds());
        Snapshot now = world.snapshot()) {
      for (double distance : new double[] {20, 200, 639}) {
        try (PageWindow window = PageWindow.of(distance)) {
          window.moveTo(now, 0, 0);
          assertThat(window.pages()).containsExactly(new Area(-64, -64, 129, 129));
          window.moveTo(now, 630, 0);
          assertThat(window.pages()).hasSize(2);
          assertThat(window.entered()).containsExactly(new Area(-192, -64, 129, 129));
          window.moveTo(now, 630, 630);
          assertThat(window.pages()).hasSize(4);
          window.moveTo(now, 1280, 1280);
          assertThat(window.pages()).containsExactly(new Area(-192, 64, 129, 129));
          assertThat(window.left()).hasSize(3);
        }
      }
    }
  }

  @Test
  void pacingAtABorderOrAtTheEdgeOfSightLoadsNothingTwice() {
    try (World world = World.create(directory, Grid.of(1025, 1025));
        Snapshot now = world.snapshot()) {
      for (double[] pacer : new double[][] {{0, 256}, {30, 256}, {30, 226}, {200, 312}}) {
        try (PageWindow window = PageWindow.of(pacer[0])) {
          window.moveTo(now, pacer[1] - 5, 64);
          window.moveTo(now, pacer[1] + 5, 64);
          assertThat(window.pages()).isNotEmpty();
          for (int step = 0; step < 10; step++) {
            assertThat(window.moveTo(now, pacer[1] + (step % 2 == 0 ? -5 : 5), 64)).isFalse();
          }
        }
      }
    }
  }

  @Property(seed = "1", tries = 40)
  void holdsEveryPageInViewAndNoneFarOutOfIt(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Grid grid = Landscapes.grid(random);
    double distance = random.nextDouble(100) * Math.abs(grid.stepX());
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), grid);
        Snapshot now = world.snapshot();
        PageWindow everything = PageWindow.of(Double.POSITIVE_INFINITY);
        PageWindow window = PageWindow.of(distance)) {
      everything.moveTo(now, 0, 0);
      assertThat(everything.pages())
          .hasSize(Math.ceilDiv(grid.columns() - 1, 128) * Math.ceilDiv(grid.rows() - 1, 128));
      Set<Area> followed = new HashSet<>();
      for (int step = 0; step < 100; step++) {
        double x = grid.x(grid.firstI()) + random.nextDouble(-150, 450) * grid.stepX();
        double y = grid.y(grid.firstJ()) + random.nextDouble(-150, 450) * grid.stepY();
        boolean changed = window.moveTo(now, x, y);
        boolean lost = followed.removeAll(window.left());
        boolean gained = followed.addAll(window.entered());
        assertThat(changed).isEqualTo(lost || gained);
        Coverage.atLeast(5, "steps that gain a page", gained);
        assertThat(window.pages()).containsExactlyInAnyOrderElementsOf(followed);
        for (Area page : everything.pages()) {
          double gapX = gap(x, grid.x(page.i()), grid.x(page.i() + page.columns() - 1)) - distance;
          double gapY = gap(y, grid.y(page.j()), grid.y(page.j() + page.rows() - 1)) - distance;
          if (gapX < 0 && gapY < 0) {
            assertThat(followed).contains(page);
          } else if (gapX > 16 * Math.abs(grid.stepX()) || gapY > 16 * Math.abs(grid.stepY())) {
            assertThat(followed).doesNotContain(page);
          }
        }
      }
    }
  }

  private static double gap(double position, double a, double b) {
    return Math.abs(position - Math.clamp(position, Math.min(a, b), Math.max(a, b)));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWalkAcross8192SquareKeepsFewPagesResident() throws IOException {
    World.create(directory, Grid.of(8192, 8192), e -> e.fillHeights(0, 3900, 8192, 500, 7)).close();
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      try (PageWindow walker = PageWindow.of(60);
          PageWindow bystander = PageWindow.of(0)) {
        bystander.moveTo(now, 4000, 4090);
        for (int x = 0; x < 8192; x += 32) {
          if (walker.moveTo(now, x, 4096)) {
            assertThat(residentKib())
                .isBetween(walker.pages().size() * (PAGE_KIB - 8L), 4L * (PAGE_KIB + SPILL_KIB));
          }
          assertThat(now.height(x, 4090)).isEqualTo(7);
        }
        walker.moveTo(now, -1000, 0);
        assertThat(residentKib()).isBetween(PAGE_KIB - 8L, (long) SPILL_KIB + PAGE_KIB);
      }
      assertThat(residentKib()).isLessThan(SPILL_KIB);
      for (int x = 0; x < 8192; x += 32) {
        assertThat(now.height(x, 4090) + now.height(x, 4100)).isEqualTo(14);
      }
      assertThat(residentKib()).as("with no window").isGreaterThan(128L * 64);
    }
  }

  /** How much of this world's page file the process has in memory. */
  private long residentKib() throws IOException {
    long total = 0;
    boolean ours = false;
    for (String line : Files.readAllLines(Path.of("/proc/self/smaps"))) {
      if (line.contains(directory.getFileName() + "/pages-")) {
        ours = true;
      } else if (ours && line.startsWith("Rss:")) {
        total += Long.parseLong(line.replaceAll("\\D", ""));
        ours = false;
      }
    }
    return total;
  }

  @Test
  void outlivesSnapshotsGrowthAndItsWorld() {
    PageWindow window = PageWindow.of(100);
    try (World world = World.create(directory.resolve("a"), Grid.of(1025, 1025));
        World other = World.create(directory.resolve("b"), Grid.of(9, 9));
        Snapshot foreign = other.snapshot()) {
      for (int size = 100; size < 1025; size += 300) {
        int side = size;
        world.edit(edit -> edit.fillHeights(0, 0, side, side, side));
        try (Snapshot now = world.snapshot()) {
          assertThat(window.moveTo(now, 50, 50)).isEqualTo(side == 100);
          assertThat(now.height(side - 1, 5)).isEqualTo(side);
          assertThatIllegalArgumentException().isThrownBy(() -> window.moveTo(now, Double.NaN, 0));
        }
      }
      assertThatIllegalArgumentException().isThrownBy(() -> window.moveTo(foreign, 0, 0));
    }
    window.close();
    window.close();
    assertThat(window.pages()).isEmpty();
    try (World world = World.openReadOnly(directory.resolve("a"));
        Snapshot now = world.snapshot()) {
      assertThatIllegalStateException().isThrownBy(() -> window.moveTo(now, 0, 0));
    }
  }
}
