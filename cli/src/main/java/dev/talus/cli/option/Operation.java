package dev.talus.cli.option;

import java.util.Locale;

/** What {@code talus edit} can do. */
public enum Operation {
  RAISE,
  LOWER,
  FLATTEN,
  SMOOTH,
  NOISE,
  SET,
  HOLE,
  PAINT,
  REVERT,
  PASTE;

  public boolean changesCells() {
    return this == HOLE || this == PAINT;
  }

  /** An option that would do nothing is a mistake, and is better refused than ignored. */
  public boolean takes(String option) {
    return switch (option) {
      case "--box" -> true;
      case "--circle" -> this != PASTE;
      case "--value" -> this != PASTE && this != REVERT;
      case "--from" -> !changesCells();
      case "--at" -> this == PASTE;
      case "--reach" -> this == SMOOTH;
      case "--seed", "--wavelength" -> this == NOISE;
      default -> this != PASTE && !changesCells();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
