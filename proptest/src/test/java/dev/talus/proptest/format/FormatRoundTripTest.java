package dev.talus.proptest.format;

import static dev.talus.proptest.format.Imported.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Each format gives back what was exported, right way round and within the error that it stated.
 */
@Campaign
class FormatRoundTripTest {
  private static final Pattern ERROR = Pattern.compile("worst error is (\\S+) m");
  private static final Pattern SCALING =
      Pattern.compile("withScale\\((\\S+)\\)\\.withOffset\\((\\S+)\\)");

  @Property(seed = "71", tries = 6)
  void r32KeepsEveryBit(@ForAll long seed) throws IOException {
    assertExact("r32", new Random(seed));
  }

  @Property(seed = "72", tries = 6)
  void geoTiffKeepsEveryBitAndThePosition(@ForAll long seed) throws IOException {
    assertSamePlace(assertExact("tif", new Random(seed)));
  }

  @Property(seed = "73", tries = 6)
  void esriGridKeepsEveryBitAndThePosition(@ForAll long seed) throws IOException {
    assertSamePlace(assertExact("asc", new Random(seed)));
  }

  @Property(seed = "74", tries = 6)
  void r16IsGoodToHalfOf65535Steps(@ForAll long seed) throws IOException {
    assertSixteenBits("r16", new Random(seed), 0);
  }

  @Property(seed = "75", tries = 6)
  void pngIsGoodToHalfOf65535Steps(@ForAll long seed) throws IOException {
    assertSixteenBits("png", new Random(seed), 0);
  }

  /** Its base and its range are whole metres. */
  @Property(seed = "76", tries = 6)
  void terragenIsGoodToHalfOf65535Steps(@ForAll long seed) throws IOException {
    assertSixteenBits("ter", new Random(seed), 3);
  }

  @Property(seed = "77", tries = 3)
  void lindenIsGoodToHalfItsWidestGap(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Grid grid = Landscapes.grid(random);
    for (double[] topAndError :
        new double[][] {{32, 0.028}, {128, 0.047}, {256, 0.071}, {508, 1}}) {
      float[] heights = SampleFiles.heights(count(grid), _ -> random.nextDouble(topAndError[0]));
      assertThat(new Trip("raw", grid, heights).error()).isLessThanOrEqualTo(topAndError[1]);
    }
  }

  private static Trip assertExact(String suffix, Random random) throws IOException {
    Grid grid = Landscapes.grid(random);
    boolean anyBits = random.nextBoolean();
    float[] heights =
        SampleFiles.heights(
            count(grid),
            _ -> {
              float any = Float.intBitsToFloat(random.nextInt());
              float usual = random.nextBoolean() ? -0f : random.nextInt(-10_001, -9990);
              return !Float.isFinite(any) ? Float.NaN : anyBits ? any : usual;
            });
    Trip trip = new Trip(suffix, grid, heights);
    assertThat(trip.back.heights).isEqualTo(trip.southWestFirst);
    return trip;
  }

  private static void assertSamePlace(Trip trip) {
    Grid from = trip.grid;
    Grid to = trip.back.grid;
    assertThat(new double[] {to.x(0), to.y(0), to.stepX(), to.stepY()})
        .containsExactly(
            new double[] {
              Math.min(from.x(from.firstI()), from.x(from.lastI())),
              Math.min(from.y(from.firstJ()), from.y(from.lastJ())),
              Math.abs(from.stepX()),
              Math.abs(from.stepY())
            },
            within(1e-7));
  }

  private static void assertSixteenBits(String suffix, Random random, int slack)
      throws IOException {
    Grid grid = Landscapes.grid(random);
    double low = random.nextDouble(-11_000, 9000);
    double range = Math.pow(10, random.nextDouble(-3, 4));
    boolean whole = random.nextInt(4) == 0;
    float[] heights =
        SampleFiles.heights(
            count(grid),
            _ -> {
              double height = low + random.nextDouble(range);
              return whole ? Math.rint(height) : height;
            });
    double rounding = Math.ulp((float) (Math.abs(low) + range));
    assertThat(new Trip(suffix, grid, heights).error())
        .isLessThanOrEqualTo(whole ? 0 : (range + slack) / 131_000 + rounding);
  }

  private static int count(Grid grid) {
    return grid.columns() * grid.rows();
  }

  /** An export, and the import that its notes ask for. */
  private static final class Trip {
    final Grid grid;
    final float[] southWestFirst;
    final String notes;
    final Imported back;

    Trip(String suffix, Grid grid, float[] heights) throws IOException {
      this.grid = grid;
      int columns = grid.columns();
      southWestFirst =
          SampleFiles.heights(
              heights.length,
              n ->
                  heights[
                      (grid.stepY() > 0 ? n / columns : grid.rows() - 1 - n / columns) * columns
                          + (grid.stepX() > 0 ? n % columns : columns - 1 - n % columns)]);
      try (Scratch scratch = new Scratch()) {
        Path file = scratch.path().resolve("a." + suffix);
        notes = SampleFiles.export(grid, heights, file, ExportOptions.defaults());
        ImportOptions options =
            notes.contains("withSize") ? PLAIN.withSize(columns, grid.rows()) : PLAIN;
        Matcher scaling = SCALING.matcher(notes);
        if (suffix.equals("r16") && scaling.find()) {
          options =
              options
                  .withScale(Double.parseDouble(scaling.group(1)))
                  .withOffset(Double.parseDouble(scaling.group(2)));
        }
        if (notes.contains("pass for degrees")) {
          // Any system in metres settles that, and keeps the numbers.
          options = options.withCrs("EPSG:32633");
        }
        back = new Imported(file, options);
      }
    }

    /** The worst error, which must be the one that the export stated. */
    double error() {
      double error = back.distanceTo(southWestFirst);
      Matcher stated = ERROR.matcher(notes);
      assertThat(stated.find() ? Double.parseDouble(stated.group(1)) : 0)
          .isBetween(error, error * 1.011);
      return error;
    }
  }

  @Property(seed = "78", tries = 6)
  void elevdumpKeepsHeightsTexturesTurnsAndHoles(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<Area> areas = new ArrayList<>();
    for (int n = random.nextInt(1, 6); n > 0; n--) {
      int reach = random.nextBoolean() ? 200 : 32_000;
      areas.add(
          new Area(
              random.nextInt(-reach, reach),
              random.nextInt(-reach, reach),
              random.nextInt(1, 150),
              random.nextInt(1, 150)));
    }
    try (Scratch scratch = new Scratch();
        World world =
            World.create(
                scratch.path().resolve("first"),
                Grid.activeWorlds(),
                edit -> areas.forEach(area -> shape(random, edit, area)));
        Snapshot before = world.snapshot()) {
      Path dump = scratch.path().resolve("a.elevdump");
      Path again = scratch.path().resolve("b.elevdump");
      assertThat(TerrainFiles.export(before, dump, ExportOptions.defaults()).notes())
          .contains("every height is exact");
      TerrainFiles.importWorld(dump, scratch.path().resolve("second"), PLAIN);
      try (World second = World.openReadOnly(scratch.path().resolve("second"));
          Snapshot after = second.snapshot()) {
        for (Area area : areas) {
          assertThat(contentAround(after, area)).isEqualTo(contentAround(before, area));
        }
        TerrainFiles.export(after, again, ExportOptions.defaults());
      }
      assertThat(Files.mismatch(dump, again)).isEqualTo(-1);
    }
  }

  /** Level or rough, so that nodes of every size and count occur. */
  private static void shape(Random random, Edit edit, Area area) {
    int count = area.columns() * area.rows();
    int spread = random.nextBoolean() ? 1 : 200_000;
    int kinds = random.nextBoolean() ? 1 : 49_000;
    float[] heights = SampleFiles.heights(count, _ -> (57_807 - random.nextInt(spread)) / 100.0);
    int[] materials = new int[count];
    boolean[] holes = new boolean[count];
    for (int n = 0; n < count; n++) {
      holes[n] = random.nextInt(kinds) % 9 == 1;
      materials[n] = holes[n] ? 0 : 16_385 + random.nextInt(kinds);
    }
    edit.setHeights(area.i(), area.j(), area.columns(), area.rows(), heights);
    edit.setMaterials(area.i(), area.j(), area.columns(), area.rows(), materials);
    edit.setHoles(area.i(), area.j(), area.columns(), area.rows(), holes);
  }

  private static Object[] contentAround(Snapshot now, Area area) {
    int side = 170;
    float[] heights = new float[side * side];
    int[] materials = new int[side * side];
    boolean[] holes = new boolean[side * side];
    now.getHeights(area.i() - 10, area.j() - 10, side, side, heights);
    now.getMaterials(area.i() - 10, area.j() - 10, side, side, materials);
    now.getHoles(area.i() - 10, area.j() - 10, side, side, holes);
    return new Object[] {heights, materials, holes};
  }
}
