package dev.talus.io.internal.terrain.opensim;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.terrain.opensim.OarIndex.ArchivedRegion;
import dev.talus.io.internal.terrain.raw.SampleLayout;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the regions of an OpenSimulator archive as one map, with no data between them. */
public final class OarReader implements TerrainReader {
  private final TerrainInput input;
  private final List<ArchivedRegion> regions;
  private final int west;
  private final int south;
  private final long samples;
  private final Grid grid;

  public OarReader(TerrainInput input) throws IOException {
    this.input = input;
    regions = chosen(input, input.decode(() -> OarIndex.of(input)));
    List<Area> areas = regions.stream().map(ArchivedRegion::area).toList();
    west = areas.stream().mapToInt(Area::i).min().orElseThrow();
    south = areas.stream().mapToInt(Area::j).min().orElseThrow();
    samples = areas.stream().mapToLong(area -> (long) area.columns() * area.rows()).sum();
    long columns =
        areas.stream().mapToLong(area -> (long) area.i() + area.columns()).max().orElseThrow()
            - west;
    long rows =
        areas.stream().mapToLong(area -> (long) area.j() + area.rows()).max().orElseThrow() - south;
    Grid whole = TerrainInput.openSim(input.anyGrid(columns, rows));
    if (samples > columns * rows) {
      throw input.refusal("has regions that overlap");
    }
    grid = samples < columns * rows ? whole.withDefaultHeight(Float.NaN) : whole;
    input.note(
        regions.size() == 1
            ? "read the terrain of the region " + regions.getFirst().name()
            : "joined the terrain of %s regions%s"
                .formatted(
                    regions.size(), samples < columns * rows ? ", with no data between them" : ""));
    if (waters(regions).distinct().count() > 1) {
      input.note("the regions have several water levels, and the first is kept");
    }
  }

  private static List<ArchivedRegion> chosen(TerrainInput input, List<ArchivedRegion> all)
      throws IOException {
    String wanted = input.given().region();
    if (wanted == null || all.size() == 1) {
      return all;
    }
    List<ArchivedRegion> chosen =
        all.stream()
            .filter(
                region ->
                    wanted.equalsIgnoreCase(region.id()) || wanted.equalsIgnoreCase(region.name()))
            .toList();
    if (chosen.isEmpty()) {
      throw input.refusal(
          "has no region with the id or name %s: give %s one of %s, or leave it out to join them all"
              .formatted(
                  Words.quote(wanted),
                  Hint.of(Setting.REGION),
                  Words.quote(
                      all.stream().map(ArchivedRegion::name).collect(Collectors.joining(", ")))));
    }
    return chosen;
  }

  private static Stream<Float> waters(List<ArchivedRegion> regions) {
    return regions.stream().map(ArchivedRegion::water).filter(Float::isFinite);
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public long samples() {
    return samples;
  }

  @Override
  public float water() {
    return waters(regions).findFirst().orElse(Float.NaN);
  }

  @Override
  public void read(Sink sink) throws IOException {
    Map<String, Area> left = new HashMap<>();
    regions.forEach(region -> left.put(region.entry(), region.area()));
    try (Archive archive = new Archive(input)) {
      while (!left.isEmpty()) {
        Area area =
            left.remove(
                input.decode(
                    () -> Objects.requireNonNull(archive.next(), "it changed while it was read")));
        if (area != null) {
          Area moved = new Area(area.i() - west, area.j() - south, area.columns(), area.rows());
          Rows.copy(
              input, moved, false, SampleLayout.R32.rows(archive.content(), area.columns()), sink);
        }
      }
    }
  }
}
