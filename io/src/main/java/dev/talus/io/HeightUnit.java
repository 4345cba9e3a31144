package dev.talus.io;

/** The unit of the heights in a file. */
public enum HeightUnit {
  /** The metre. */
  M(1),
  /** The international foot, 0.3048 m. */
  FT(0.3048),
  /** The US survey foot, 1200/3937 m. */
  US_FT(1200.0 / 3937);

  private final double metres;

  HeightUnit(double metres) {
    this.metres = metres;
  }

  /** The metres in one of this unit. */
  public double metres() {
    return metres;
  }
}
