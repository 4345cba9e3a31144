package dev.talus.io.internal.terrain.prepare;

import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.GroundScale;
import dev.talus.io.internal.geo.Reprojection;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * The new samples of a map.
 *
 * @param position where they lie in a coordinate system, or null
 */
public record Resampling(Grid grid, @Nullable Georeference position, IndexMap toSource) {
  /** A slip of the decimal point should not fill the disk. */
  private static final double MAX_SAMPLES = 65_537.0 * 65_537;

  /** Square cells of so many metres over the same ground, from the same south-west sample. */
  public static Resampling to(
      double metres, TerrainInput input, Grid grid, @Nullable Georeference position)
      throws IOException {
    double perX = metres / grid.stepX();
    double perY = metres / grid.stepY();
    Size size = size(input, metres, (grid.columns() - 1) / perX, (grid.rows() - 1) / perY);
    Grid fresh =
        like(grid, input, size).withStep(metres, metres).withOrigin(grid.originX(), grid.originY());
    Georeference moved =
        position == null
            ? null
            : new Georeference(
                position.west(),
                position.south(),
                position.cellX() * perX,
                position.cellY() * perY,
                size,
                position.system());
    if (position != null && position.anchor(grid).isIdentity()) {
      // Rounding must not hide that the world still has the map's own coordinates.
      moved = Georeference.of(fresh, position.system());
    }
    return new Resampling(fresh, moved, (i, j) -> new double[] {i * perX, j * perY});
  }

  /**
   * Square cells in another system, at whole multiples of their size, so that neighbouring maps
   * line up.
   *
   * @param metres their size on the ground, or null to keep about the map's own
   */
  public static Resampling into(
      CoordinateSystem system,
      @Nullable Double metres,
      TerrainInput input,
      Grid grid,
      Georeference position)
      throws IOException {
    GroundScale own = position.scale();
    double cell =
        metres != null
            ? metres
            : BigDecimal.valueOf(Math.sqrt(position.cellX() * own.x() * position.cellY() * own.y()))
                .round(new MathContext(3))
                .doubleValue();
    Size old = position.size();
    double[] box =
        IndexMap.between(position, new Georeference(0, 0, 1, 1, old, system))
            .bounds(0, 0, old.columns() - 1, old.rows() - 1);
    double[] middle = {position.middleX(), position.middleY()};
    new Reprojection(position.system(), system, 0).apply(middle);
    if (Double.isNaN(middle[0]) || !(box[0] < box[2])) {
      throw input.refusal(
          "lies where %s does not reach: give %s another system"
              .formatted(system.name(), Hint.of(Setting.CRS)));
    }
    GroundScale scale = GroundScale.at(system, middle[0], middle[1]);
    double cellX = cell / scale.x();
    double cellY = cell / scale.y();
    double west = Math.ceil(box[0] / cellX) * cellX;
    double south = Math.ceil(box[1] / cellY) * cellY;
    Size size = size(input, cell, (box[2] - west) / cellX, (box[3] - south) / cellY);
    Georeference moved = new Georeference(west, south, cellX, cellY, size, system);
    input.note("the map is reprojected to " + system.name());
    return new Resampling(
        moved.place(input, like(grid, input, size)).withStep(cell, cell),
        moved,
        IndexMap.between(moved, position));
  }

  private static Size size(TerrainInput input, double metres, double cellsX, double cellsY)
      throws IOException {
    double columns = Math.floor(cellsX + Metres.SLACK) + 1;
    double rows = Math.floor(cellsY + Metres.SLACK) + 1;
    if (!(columns >= 2 && rows >= 2 && columns * rows <= MAX_SAMPLES)) {
      throw input.refusal(
          "would have %s x %s samples with cells of %s m, and may have from 2 x 2 to 65537 x 65537: give %s another size"
              .formatted(
                  Metres.text(columns),
                  Metres.text(rows),
                  Metres.text(metres),
                  Hint.of(Setting.RESAMPLE)));
    }
    return new Size((int) columns, (int) rows);
  }

  private static Grid like(Grid grid, TerrainInput input, Size size) throws IOException {
    return input
        .anyGrid(size.columns(), size.rows())
        .withFold(grid.fold())
        .withClamp(grid.clamps())
        .withDefaultHeight(grid.defaultHeight());
  }
}
