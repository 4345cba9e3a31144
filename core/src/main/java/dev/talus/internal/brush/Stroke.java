package dev.talus.internal.brush;

import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** One use of a brush in an edit. */
public final class Stroke {
  private final StrokeSettings brush;
  private final Outline outline;
  private final PageSource pages;
  private final PageSource drafts;
  private final double falloff;
  private long covered;

  private Stroke(StrokeSettings brush, Outline outline, PageSource pages, PageSource drafts) {
    this.brush = brush;
    this.outline = outline;
    this.pages = pages;
    this.drafts = drafts;
    this.falloff = brush.falloff().orElse(outline.isRound() ? 1 : 0);
  }

  /** Reads {@code pages}, writes {@code drafts}, and counts the samples or cells it covers. */
  public static long apply(
      StrokeSettings brush, Outline outline, PageSource pages, PageSource drafts) {
    Stroke stroke = new Stroke(brush, outline, pages, drafts);
    switch (brush.tool()) {
      case Tool.OnSamples tool -> {
        Target target = stroke.target(tool, outline.samples().grid());
        Tiles.forEach(outline.samples(), tile -> stroke.move(tile, target.in(tile)));
      }
      case Tool.Hole(boolean open) ->
          Tiles.forEach(outline.cells(), tile -> stroke.dig(tile, open));
      case Tool.Paint(int material) ->
          Tiles.forEach(outline.cells(), tile -> stroke.paint(tile, material));
    }
    return stroke.covered;
  }

  private Target target(Tool.OnSamples tool, PageGrid grid) {
    Heights current =
        (i, j, columns, rows, out) ->
            new Rectangle(grid, i, j, columns, rows).readHeights(pages, out);
    return switch (tool) {
      case Tool.Shift(double metres) -> _ -> (_, _, old) -> old + metres;
      case Tool.Flatten(double height) -> level(height);
      case Tool.FlattenToMean() -> level(mean(current));
      case Tool.Set(double height) -> level(height);
      case Tool.Smooth(int reach) -> new Smoothing(current, reach);
      case Tool.Roughen(double amplitude, double wavelength, long seed) ->
          _ ->
              (i, j, old) -> {
                double x = grid.x().position(i) / wavelength;
                double y = grid.y().position(j) / wavelength;
                return old + amplitude * Noise.at(seed, x, y);
              };
      case Tool.Revert(Heights source) ->
          tile -> {
            SampleBlock earlier = SampleBlock.read(source, tile);
            return (i, j, _) -> earlier.at(i, j);
          };
    };
  }

  private static Target level(double height) {
    return _ -> (_, _, _) -> height;
  }

  private double mean(Heights current) {
    Mean mean = new Mean();
    Tiles.forEach(
        outline.samples(),
        tile -> {
          float[] heights = SampleBlock.read(current, tile).values;
          forEachCovered(tile, 0, n -> mean.add(heights[n]));
        });
    return mean.value();
  }

  private void move(Rectangle tile, Target.InTile target) {
    float[] heights = new float[tile.columns() * tile.rows()];
    tile.readHeights(pages, heights);
    float[] base = baseline(tile);
    boolean changed = false;
    for (int j = tile.j(), n = 0; j < tile.j() + tile.rows(); j++) {
      for (int i = tile.i(); i < tile.i() + tile.columns(); i++, n++) {
        double depth = outline.depth(i, j);
        if (!outline.covers(depth)) {
          continue;
        }
        covered++;
        float old = heights[n];
        double weight = brush.strength() * outline.weight(depth, falloff);
        double wanted = weight == 0 ? Double.NaN : blend(old, target.height(i, j, old), weight);
        if (!Double.isNaN(wanted)) {
          heights[n] = brush.limits().hold(wanted, old, base[n]);
          changed |= Float.compare(heights[n], old) != 0;
        }
      }
    }
    if (changed) {
      tile.writeHeights(drafts, heights);
    }
  }

  private double blend(float old, double target, double weight) {
    if (Float.isNaN(old)) {
      return brush.tool() instanceof Tool.Set ? target : Double.NaN;
    }
    // The sum would lose a small target beside a huge height.
    return weight == 1 ? target : old + (target - old) * weight;
  }

  private float[] baseline(Rectangle tile) {
    Heights baseline = brush.limits().baseline();
    if (baseline != null) {
      return SampleBlock.read(baseline, tile).values;
    }
    float[] none = new float[tile.columns() * tile.rows()];
    Arrays.fill(none, Float.NaN);
    return none;
  }

  private void dig(Rectangle tile, boolean open) {
    boolean[] holes = new boolean[tile.columns() * tile.rows()];
    tile.readHoles(pages, holes);
    if (changeCells(tile, n -> holes[n] = open)) {
      tile.writeHoles(drafts, n -> holes[n]);
    }
  }

  private void paint(Rectangle tile, int material) {
    int[] materials = new int[tile.columns() * tile.rows()];
    tile.readMaterials(pages, materials);
    if (changeCells(tile, n -> materials[n] = material)) {
      tile.writeMaterials(drafts, n -> materials[n]);
    }
  }

  /** A cell is covered if its centre is. Returns whether any is. */
  private boolean changeCells(Rectangle tile, IntConsumer change) {
    int count = forEachCovered(tile, 0.5, change);
    covered += count;
    return count > 0;
  }

  private int forEachCovered(Rectangle tile, double offset, IntConsumer action) {
    int count = 0;
    for (int j = tile.j(), n = 0; j < tile.j() + tile.rows(); j++) {
      for (int i = tile.i(); i < tile.i() + tile.columns(); i++, n++) {
        if (outline.covers(outline.depth(i + offset, j + offset))) {
          action.accept(n);
          count++;
        }
      }
    }
    return count;
  }
}
