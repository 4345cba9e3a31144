package dev.talus.proptest.store.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One revision of a world as plain arrays, with indices counted from the grid's first. */
public final class Model {
  public final Grid grid;
  public final float[] heights;
  public final int[] materials;
  public final boolean[] holes;
  public final Map<String, String> properties = new TreeMap<>();
  public final Map<Long, Placement> town = new TreeMap<>();
  public long revision;

  private final Map<Area, Long> patchRevisions = new HashMap<>();

  /** For each patch, the revisions that last changed its heights, holes and materials. */
  private final Map<Area, long[]> partRevisions = new HashMap<>();

  private long townRevision;
  private long propertiesRevision;

  public Model(Grid grid) {
    this.grid = grid;
    heights = new float[grid.columns() * grid.rows()];
    Arrays.fill(heights, grid.defaultHeight());
    materials = new int[(grid.columns() - 1) * (grid.rows() - 1)];
    holes = new boolean[materials.length];
  }

  /** A copy to change, and then to {@link #commit}. */
  public Model next() {
    Model next = new Model(grid);
    System.arraycopy(heights, 0, next.heights, 0, heights.length);
    System.arraycopy(materials, 0, next.materials, 0, materials.length);
    System.arraycopy(holes, 0, next.holes, 0, holes.length);
    next.properties.putAll(properties);
    next.town.putAll(town);
    next.revision = revision + 1;
    return next;
  }

  public Model commit(Model before) {
    townRevision = town.equals(before.town) ? before.townRevision : revision;
    propertiesRevision =
        properties.equals(before.properties) ? before.propertiesRevision : revision;
    patchRevisions.putAll(before.patchRevisions);
    partRevisions.putAll(before.partRevisions);
    for (int j = 0; j < grid.rows() - 1; j += 16) {
      for (int i = 0; i < grid.columns() - 1; i += 16) {
        int columns = Math.min(17, grid.columns() - i);
        int rows = Math.min(17, grid.rows() - j);
        Area area = new Area(grid.firstI() + i, grid.firstJ() + j, columns, rows);
        boolean[] parts = differences(before, i, j, columns, rows);
        for (int part = 0; part < parts.length; part++) {
          if (parts[part]) {
            patchRevisions.put(area, revision);
            long[] last = partRevisions.getOrDefault(area, new long[3]).clone();
            last[part] = revision;
            partRevisions.put(area, last);
          }
        }
      }
    }
    return this;
  }

  /** Whether the heights, the holes and the materials of a block differ. */
  private boolean[] differences(Model other, int i, int j, int columns, int rows) {
    boolean[] parts = new boolean[3];
    for (int row = j; row < j + rows; row++) {
      int sample = row * grid.columns() + i;
      int cell = sample - row;
      int end = cell + columns - 1;
      parts[0] |=
          !Arrays.equals(
              heights, sample, sample + columns, other.heights, sample, sample + columns);
      if (row < j + rows - 1) {
        parts[1] |= !Arrays.equals(holes, cell, end, other.holes, cell, end);
        parts[2] |= !Arrays.equals(materials, cell, end, other.materials, cell, end);
      }
    }
    return parts;
  }

  public void assertIs(Snapshot now) {
    assertThat(now.revision()).isEqualTo(revision);
    assertTerrainIs(now);
    assertThat(now.heightRange()).isEqualTo(heightRange());
    assertThat(now.properties()).isEqualTo(properties);
    assertThat(now.placements()).isEqualTo(town);
  }

  private HeightRange heightRange() {
    float min = Float.NaN;
    float max = Float.NaN;
    for (float height : heights) {
      min = Float.isNaN(min) || height < min ? height : min;
      max = Float.isNaN(max) || height > max ? height : max;
    }
    return new HeightRange(min, max);
  }

  public void assertTerrainIs(Snapshot now) {
    Model read = new Model(grid);
    now.getHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), read.heights);
    now.getMaterials(
        grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, read.materials);
    now.getHoles(grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, read.holes);
    assertThat(differences(read, 0, 0, grid.columns(), grid.rows()))
        .as("the terrain differs")
        .containsOnly(false);
  }

  public void assertChanges(Snapshot now, Cursor since) {
    boolean afresh = !since.world().equals(now.cursor().world()) || since.revision() > revision;
    long seen = afresh ? 0 : since.revision();
    Changes changes = now.changedSince(since);
    assertThat(changes.startsAfresh()).isEqualTo(afresh);
    assertThat(changes.townChanged()).isEqualTo(afresh || townRevision > seen);
    assertThat(changes.propertiesChanged()).isEqualTo(afresh || propertiesRevision > seen);
    List<Map.Entry<Area, Long>> listed = new ArrayList<>();
    float[] samples = new float[17 * 17];
    for (Changes.Patch patch : changes.patches()) {
      listed.add(Map.entry(patch.area(), patch.revision()));
      long[] last = partRevisions.getOrDefault(patch.area(), new long[3]);
      assertThat(List.of(patch.heightsChanged(), patch.holesChanged(), patch.materialsChanged()))
          .isEqualTo(List.of(last[0] > seen, last[1] > seen, last[2] > seen));
      patch.getHeights(samples);
      assertThat(Arrays.mismatch(samples, padded(patch.area()))).isEqualTo(-1);
    }
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            patchRevisions.entrySet().stream().filter(entry -> entry.getValue() > seen).toList());
  }

  private float[] padded(Area area) {
    float[] samples = new float[17 * 17];
    Arrays.fill(samples, Float.NaN);
    for (int row = 0; row < area.rows(); row++) {
      int from = (area.j() - grid.firstJ() + row) * grid.columns() + area.i() - grid.firstI();
      System.arraycopy(heights, from, samples, row * 17, area.columns());
    }
    return samples;
  }
}
