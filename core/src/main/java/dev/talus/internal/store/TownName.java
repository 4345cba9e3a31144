package dev.talus.internal.store;

/**
 * How a commit record names its town's file.
 *
 * @param revision the one that wrote the file; 0 for a world that has never had a town
 */
record TownName(int checksum, long revision) {
  static final TownName NONE = new TownName(0, 0);
}
