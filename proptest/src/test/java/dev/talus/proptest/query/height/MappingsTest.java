package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Fold;
import dev.talus.World;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import dev.talus.internal.surface.Surface;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A revision whose pages lie in several mappings, on ground whose every answer is known. */
class MappingsTest {
  private static final int SIDE = 385;
  private static final int CELLS = SIDE - 1;
  private static final GridAxis AXIS = new GridAxis(0, SIDE, 0, 1);
  private static final PageGrid GRID = new PageGrid(AXIS, AXIS, Fold.CHECKERBOARD, false, 0);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 10})
  void everyFormOfAQueryFindsItsPage(int slotsAMapping) throws IOException {
    World.warmUp();
    try (Arena arena = Arena.ofConfined()) {
      Surface surface = new Surface(pages(slotsAMapping, arena));
      // Quarters of a metre, at which the plane's heights are exact.
      Positions.Ticks columns = new Positions.Ticks(0.25, 1.5, 256, 1);
      Positions.Ticks rows = new Positions.Ticks(0.75, 5.25, 73, 256);
      int count = 256 * 73;
      float[] lattice = new float[count];
      float[] batch = new float[count];
      int[] materials = new int[count];
      surface.heights(columns, rows, lattice);
      surface.heights(Positions.LATTICE, columns, rows, 0, count, batch);
      surface.materials(Positions.LATTICE, columns, rows, 0, count, materials);

      float[] singly = new float[count];
      float[] expected = new float[count];
      int[] expectedMaterials = new int[count];
      for (int k = 0; k < count; k++) {
        double x = Positions.LATTICE.at(columns, k);
        double y = Positions.LATTICE.at(rows, k);
        int cell = ((int) y) * CELLS + (int) x;
        singly[k] = surface.height(x, y);
        expected[k] = isHole(cell) ? Float.NaN : (float) (x + SIDE * y);
        expectedMaterials[k] = isHole(cell) ? Surface.NO_MATERIAL : cell % 60_001;
      }
      assertThat(expectedMaterials).contains(Surface.NO_MATERIAL);
      assertThat(List.of(lattice, batch, singly))
          .allSatisfy(h -> assertThat(h).isEqualTo(expected));
      assertThat(materials).isEqualTo(expectedMaterials);
    }
  }

  /** Sparse enough to leave many patches without one. */
  private static boolean isHole(int cell) {
    return cell % 331 == 0;
  }

  private MappedPages pages(int slotsAMapping, Arena arena) throws IOException {
    List<MemorySegment> mappings = new ArrayList<>();
    PageDirectory places = new PageDirectory(GRID.pages(), 0);
    for (int first = 0; first <= GRID.pages(); first += slotsAMapping) {
      try (FileChannel file =
          FileChannel.open(
              directory.resolve("from" + first),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE)) {
        long bytes = (long) slotsAMapping * PageLayout.STRIDE;
        mappings.add(file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena));
      }
      places =
          first == 0
              ? places
              : places.withMapping(first, PageDirectory.addressOfSegment(mappings.size() - 1));
    }
    List<Integer> slots = new ArrayList<>(IntStream.rangeClosed(1, GRID.pages()).boxed().toList());
    Collections.shuffle(slots, new Random(1));
    fill(
        page ->
            mappings
                .get(slots.get(page) / slotsAMapping)
                .asSlice((long) (slots.get(page) % slotsAMapping) * PageLayout.STRIDE));
    PageDirectory filled =
        places.with(
            IntStream.range(0, GRID.pages())
                .mapToObj(page -> new PageDirectory.Change(page, slots.get(page), true, 1, 0))
                .toList());
    assertThat(IntStream.range(0, GRID.pages()).map(filled::slot)).isEqualTo(slots);
    return new MappedPages(
        GRID, mappings, filled, page -> filled.leaf(page).markChecked(PageDirectory.index(page)));
  }

  private static void fill(PageSource pages) {
    float[] heights = new float[SIDE * SIDE];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = n;
    }
    Rectangle.ofSamples(GRID, 0, 0, SIDE, SIDE).writeHeights(pages, heights);
    Rectangle cells = Rectangle.ofCells(GRID, 0, 0, CELLS, CELLS);
    cells.writeMaterials(pages, cell -> cell % 60_001);
    cells.writeHoles(pages, MappingsTest::isHole);
  }
}
