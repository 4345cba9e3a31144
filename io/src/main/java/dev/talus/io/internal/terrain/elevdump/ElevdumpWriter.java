package dev.talus.io.internal.terrain.elevdump;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;

/** Writes an elevdump of version 2, which holds all that version 1 does. */
public final class ElevdumpWriter {
  private static final Grid TARGET = Grid.activeWorlds();
  private static final int SIDE = ElevdumpPage.SIDE;
  private static final int NODE = ElevdumpPage.LEAST_NODE;
  private static final int HOLE = ElevdumpReader.HOLE;
  private static final int SERVER_LIMIT_CENTIMETRES = 100_000;

  /**
   * One axis of the dump, whose sample n is the world's {@code zero + sign * n}.
   *
   * @param first the least n to write, which starts a node or is the world's edge
   */
  private record DumpAxis(int zero, int sign, int first, int last, int firstIndex, int lastIndex) {
    static DumpAxis of(int zero, int sign, int start, int count, int firstIndex, int lastIndex) {
      int a = sign * (start - zero);
      int b = sign * (start + count - 1 - zero);
      int edgeA = sign * (firstIndex - zero);
      int edgeB = sign * (lastIndex - zero);
      int first = Math.max(Math.min(edgeA, edgeB), Math.floorDiv(Math.min(a, b), NODE) * NODE);
      int last =
          Math.min(Math.max(edgeA, edgeB), Math.floorDiv(Math.max(a, b), NODE) * NODE + NODE - 1);
      return new DumpAxis(zero, sign, first, last, firstIndex, lastIndex);
    }

    int sample(int n) {
      return zero + sign * n;
    }

    int page(int sample) {
      return pageOf(sign * (sample - zero));
    }

    /** The world's cell between samples n and n + 1, which it lacks at its edge. */
    int cell(int n) {
      return Math.min(sample(n), sample(n + 1));
    }

    PagePart in(int page) {
      int start = page * SIDE - SIDE / 2;
      int from = Math.max(first, start);
      int to = Math.min(last, start + SIDE - 1);
      int firstCell = Math.max(firstIndex, Math.min(cell(from), cell(to)));
      int lastCell = Math.min(lastIndex - 1, Math.max(cell(from), cell(to)));
      return new PagePart(
          start, from, to, Math.min(sample(from), sample(to)), firstCell, lastCell - firstCell + 1);
    }
  }

  /** The part of an axis in one page, and the world's samples and cells there. */
  private record PagePart(int start, int from, int to, int firstSample, int firstCell, int cells) {
    int samples() {
      return to - from + 1;
    }
  }

  private record DumpPage(int x, int z) {}

  private final TerrainOutput output;
  private final DumpAxis west;
  private final DumpAxis north;
  private final ElevdumpPage page = new ElevdumpPage();
  private final float[] heights = new float[SIDE * SIDE];
  private final int[] materials = new int[SIDE * SIDE];
  private final boolean[] holes = new boolean[SIDE * SIDE];
  private boolean pastServerLimit;
  private boolean paintedHoles;

  private ElevdumpWriter(TerrainOutput output, double zeroX, double zeroY) {
    this.output = output;
    Grid grid = output.snapshot.grid();
    Area area = output.area;
    int zeroI = (int) Math.round(Metres.indexX(grid, zeroX));
    int zeroJ = (int) Math.round(Metres.indexY(grid, zeroY));
    west =
        DumpAxis.of(
            zeroI,
            grid.stepX() < 0 ? 1 : -1,
            area.i(),
            area.columns(),
            grid.firstI(),
            grid.lastI());
    north =
        DumpAxis.of(
            zeroJ, grid.stepY() > 0 ? 1 : -1, area.j(), area.rows(), grid.firstJ(), grid.lastJ());
  }

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    Georeference georeference = output.georeference();
    double cell = TARGET.stepY();
    if (georeference.cellX() != cell || georeference.cellY() != cell) {
      throw output.refusal(
          "an elevdump has cells of 10 m, and the world of %s; nothing is resampled, so import the terrain with %s"
              .formatted(Metres.cells(output.snapshot.grid()), Hint.of(Setting.CELL, cell)));
    }
    boolean inPlace =
        isSample(georeference.west(), output.columns())
            && isSample(georeference.south(), output.rows());
    if (!inPlace) {
      output.note(
          "the samples are not where Active Worlds has any, so %s became 0N 0W"
              .formatted(Metres.point(georeference.west(), georeference.south())));
    }
    new ElevdumpWriter(
            output, inPlace ? 0 : georeference.west(), inPlace ? 0 : georeference.south())
        .write(out);
  }

  private static boolean isSample(double metres, int count) {
    double n = metres / TARGET.stepY();
    return Math.abs(n - Math.rint(n)) <= Metres.SLACK
        && n >= TARGET.firstJ()
        && n + count - 1 <= TARGET.lastJ();
  }

  private static int pageOf(int n) {
    return Math.floorDiv(n + SIDE / 2, SIDE);
  }

  private void write(OutputStream out) throws IOException {
    out.write("elevdump version 2\r\n".getBytes(US_ASCII));
    long total =
        (pageOf(west.last) - pageOf(west.first) + 1L)
            * (pageOf(north.last) - pageOf(north.first) + 1);
    // A few pages far apart must not cost what the 263,169 between them would.
    boolean blankByDefault = output.snapshot.grid().defaultHeight() == 0;
    Set<DumpPage> changed = blankByDefault ? changedPages() : Set.of();
    long done = 0;
    int written = 0;
    for (int x = pageOf(west.first); x <= pageOf(west.last); x++) {
      for (int z = pageOf(north.first); z <= pageOf(north.last); z++) {
        boolean wanted = !blankByDefault || changed.contains(new DumpPage(x, z));
        if (wanted) {
          load(west.in(x), north.in(z));
        }
        if (wanted && !page.isBlank()) {
          if (Math.max(Math.abs(x), Math.abs(z)) > pageOf(TARGET.lastI() - 1)) {
            throw output.refusal(
                "the terrain reaches page (%s, %s), and an elevdump's run from -256 to 256"
                    .formatted(x, z));
          }
          out.write(page.text(x, z).getBytes(US_ASCII));
          written++;
        }
        output.progress.report(++done, total);
      }
    }
    note(written);
  }

  private Set<DumpPage> changedPages() {
    Set<DumpPage> pages = new HashSet<>();
    for (Changes.Patch patch : output.snapshot.changedSince(Cursor.NONE).patches()) {
      Area area = patch.area();
      for (int corner = 0; corner < 4; corner++) {
        pages.add(
            new DumpPage(
                west.page(area.i() + corner % 2 * (area.columns() - 1)),
                north.page(area.j() + corner / 2 * (area.rows() - 1))));
      }
    }
    return pages;
  }

  private void load(PagePart xs, PagePart zs) throws IOException {
    Snapshot snapshot = output.snapshot;
    snapshot.getHeights(xs.firstSample, zs.firstSample, xs.samples(), zs.samples(), heights);
    if (xs.cells > 0 && zs.cells > 0) {
      snapshot.getMaterials(xs.firstCell, zs.firstCell, xs.cells, zs.cells, materials);
      snapshot.getHoles(xs.firstCell, zs.firstCell, xs.cells, zs.cells, holes);
    }
    page.clear();
    for (int z = zs.from; z <= zs.to; z++) {
      int row = north.cell(z) - zs.firstCell;
      for (int x = xs.from; x <= xs.to; x++) {
        int at = (z - zs.start) * SIDE + x - xs.start;
        int sample =
            (north.sample(z) - zs.firstSample) * xs.samples() + west.sample(x) - xs.firstSample;
        page.centimetres[at] = centimetres(output.filled(heights[sample]));
        int column = west.cell(x) - xs.firstCell;
        if (row >= 0 && row < zs.cells && column >= 0 && column < xs.cells) {
          page.textures[at] = texture(row * xs.cells + column);
        }
      }
    }
  }

  private int centimetres(float height) throws IOException {
    if (Float.isNaN(height)) {
      throw output.noDataRefusal("a sample has");
    }
    long centimetres = Math.round(height * 100.0);
    if (centimetres != (int) centimetres) {
      throw output.refusal(
          "a height is %s m, and an elevdump holds -21474836 to 21474836 m"
              .formatted(Metres.rounded(height)));
    }
    output.rounded(height, ElevdumpReader.metres((int) centimetres));
    pastServerLimit |= Math.abs(centimetres) > SERVER_LIMIT_CENTIMETRES;
    return (int) centimetres;
  }

  private int texture(int cell) throws IOException {
    if (!holes[cell] && materials[cell] == HOLE) {
      throw output.refusal("a cell has the material 65534, which in an elevdump means a hole");
    }
    paintedHoles |= holes[cell] && materials[cell] != 0;
    return holes[cell] ? HOLE : materials[cell];
  }

  private void note(int pages) {
    Grid grid = output.snapshot.grid();
    output.note(
        "wrote an elevdump of version 2, with textures, turns and holes; pages that are not blank: "
            + pages);
    output.noteWorstError();
    if (pastServerLimit) {
      output.note(
          "some heights are past the 1000 m either way that Active Worlds' own servers take");
    }
    if (paintedHoles) {
      output.note("the materials under holes are left out");
    }
    // Mirroring an axis, or moving it by one, swaps the two diagonals.
    boolean sameFolds =
        grid.fold() == Fold.CHECKERBOARD
            && ((west.cell(0) + north.cell(0)) % 2 == 0) == (west.sign == north.sign);
    if (!sameFolds) {
      output.note("an elevdump has Active Worlds' checkerboard fold, and the world has another");
    }
    if (grid.defaultHeight() != 0) {
      output.note("outside what was written, an elevdump's ground is at 0 m");
    }
  }
}
