package dev.talus.internal.walk;

/** What stopped a body. The public API has constants of the same names, and their meanings. */
public enum Halt {
  NONE,
  WALL,
  SLOPE,
  DROP,
  HOLE,
  INVALID,
  LIMIT
}
