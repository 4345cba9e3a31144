package dev.talus;

/** What a placed mesh counts as. */
public enum Collision {
  /** Something to stand on. */
  GROUND,
  /** An obstacle only, which probes do not see. */
  WALL,
  /** Both. */
  BOTH
}
