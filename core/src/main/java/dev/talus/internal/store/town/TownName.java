package dev.talus.internal.store.town;

/**
 * How a commit record, or a newer table, names the file of one of a town's tables.
 *
 * @param revision the one that wrote the file; 0 for a world that has never had a town
 */
public record TownName(int checksum, long revision) {
  public static final TownName NONE = new TownName(0, 0);
}
