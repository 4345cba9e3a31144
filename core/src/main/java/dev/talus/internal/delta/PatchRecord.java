package dev.talus.internal.delta;

import static dev.talus.internal.encoding.PatchBuffer.SIDE;

import dev.talus.internal.encoding.PatchBuffer;
import dev.talus.internal.page.ChangedPatches;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * One patch in a delta: its number, the parts that changed, and its squares of 16 x 16. Its 17th
 * row and column belong to its neighbours. Where the grid ends there, they are squares of its own.
 */
record PatchRecord(int number, int parts, List<Square> squares) {
  record Corner(int i, int j) {}

  record Square(Corner corner, PatchBuffer content) {}

  static PatchRecord read(PageGrid grid, PageSource pages, ChangedPatches changed, int index) {
    int parts =
        (changed.heightsChanged(index) ? PatchBuffer.HEIGHTS : 0)
            | (changed.materialsChanged(index) ? PatchBuffer.MATERIALS : 0)
            | (changed.holesChanged(index) ? PatchBuffer.HOLES : 0);
    return of(
        grid, changed.number(index), parts, at -> PatchBuffer.read(grid, pages, at.i, at.j, parts));
  }

  static PatchRecord blank(PageGrid grid, int number) {
    return of(grid, number, PatchBuffer.ALL, _ -> PatchBuffer.blank(grid));
  }

  static PatchRecord decode(PageGrid grid, ByteBuffer in) {
    int number = in.getInt();
    int parts = in.get();
    if ((parts & ~PatchBuffer.ALL) != 0) {
      throw new IllegalArgumentException("a patch cannot have the parts " + parts);
    }
    return of(grid, number, parts, _ -> PatchBuffer.decode(in));
  }

  private static PatchRecord of(
      PageGrid grid, int number, int parts, Function<Corner, PatchBuffer> content) {
    Rectangle samples = ChangedPatches.samples(grid, number);
    if (number < 0
        || ChangedPatches.page(number) >= grid.pages()
        || samples.columns() < 2
        || samples.rows() < 2) {
      throw new IllegalArgumentException("its grid has no patch " + number);
    }
    List<Square> squares = new ArrayList<>();
    for (int j = samples.j(); j == samples.j() || j == grid.y().last(); j += SIDE) {
      for (int i = samples.i(); i == samples.i() || i == grid.x().last(); i += SIDE) {
        Corner corner = new Corner(i, j);
        squares.add(new Square(corner, content.apply(corner)));
      }
    }
    return new PatchRecord(number, parts, squares);
  }

  /** The pieces of its record. */
  byte[][] encode() {
    byte[][] pieces = new byte[1 + squares.size()][];
    pieces[0] = Frames.buffer(Integer.BYTES + 1).putInt(number).put((byte) parts).array();
    for (int n = 0; n < squares.size(); n++) {
      pieces[1 + n] = squares.get(n).content.encode();
    }
    return pieces;
  }

  /** This patch with the parts that did not change too, which are blank. */
  PatchRecord withAllParts() {
    return new PatchRecord(number, PatchBuffer.ALL, squares);
  }

  void write(PageGrid grid, PageSource drafts) {
    for (Square square : squares) {
      square.content.write(grid, drafts, square.corner.i, square.corner.j, parts);
    }
  }
}
