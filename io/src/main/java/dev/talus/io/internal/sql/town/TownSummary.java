package dev.talus.io.internal.sql.town;

/**
 * A row of {@code terrain_towns}: what a region's placements add up to. Sums wrap around.
 *
 * @param idSum by which a lost row is named, without a list that grows with the town
 * @param digest the sum of the rows' {@linkplain PlacementRow#term terms}
 * @param lastId the greatest id that has had a row
 */
public record TownSummary(long placements, long idSum, long digest, long lastId) {
  public static final TownSummary EMPTY = new TownSummary(0, 0, 0, 0);

  public TownSummary plus(PlacementRow row) {
    return with(row, 1);
  }

  public TownSummary minus(PlacementRow row) {
    return with(row, -1);
  }

  private TownSummary with(PlacementRow row, int sign) {
    int weight = row.isRemoved() ? 0 : sign;
    return new TownSummary(
        placements + weight,
        idSum + weight * row.id(),
        digest + weight * row.term(),
        Math.max(lastId, row.id()));
  }

  /** No placements, but the same ids used up. */
  public TownSummary emptied() {
    return new TownSummary(0, 0, 0, lastId);
  }
}
