package dev.talus;

import dev.talus.internal.batch.RayInputs;
import java.util.Locale;
import java.util.Objects;

/**
 * A way of finding the ground among terrain and meshes. Immutable; lengths are metres.
 *
 * <p>The probe is an upright triangle in the east-west plane with its tip down, {@link #headroom}
 * tall and {@link #width} across its top. A face's <em>contact</em> is the highest z at which the
 * probe touches it. Below that the face <em>blocks</em> the probe, and so does the inside of a
 * closed solid. A <em>rest</em> is the terrain, or a contact with an up-facing face that is not
 * below the terrain, where the probe is not blocked by more than 1 mm.
 *
 * <p>Probes see only ground meshes, and no upright faces. Away from meshes all modes give the
 * terrain's height. Where the terrain has no surface only meshes count, and with nothing there the
 * answer is NaN. The {@code with} methods throw {@link IllegalArgumentException} for a length that
 * is NaN, negative or over their limit.
 */
public final class Probe {
  /** Which level counts as the ground. */
  public enum Mode {
    /** The terrain alone. */
    PRIMARY,
    /**
     * The highest of the terrain and the up-facing contacts up to {@link #heightMaximum}: the roof.
     */
    DOWN,
    /** The lowest rest: the floor and not the roof. With no rest, the terrain. */
    UP,
    /**
     * The lowest of {@link #UP} at three points {@link #spread} away, at 90°, 210° and 330°, so
     * that nobody pops onto a column. Bare terrain at one of them counts as the terrain in the
     * middle, and the answer is never below that.
     */
    UPAV,
    /**
     * Of the terrain and the up-facing faces on the vertical line, the highest at or below a given
     * z plus {@link #step}; with none, the terrain. It finds middle storeys and cellars, and is the
     * mode for movers. Width and solids do not matter to it.
     */
    NEAR;

    /**
     * The mode with a name in any letter case, or with one of the aliases {@code withprimary},
     * {@code withcollisiondown}, {@code withcollisionup}, {@code withcollisionupav} and {@code
     * withcollisionupavg}.
     *
     * @throws IllegalArgumentException for any other name
     */
    public static Mode named(String name) {
      return switch (name.strip().toLowerCase(Locale.ROOT)) {
        case "primary", "withprimary" -> PRIMARY;
        case "down", "withcollisiondown" -> DOWN;
        case "up", "withcollisionup" -> UP;
        case "upav", "up-av", "upavg", "withcollisionupav", "withcollisionupavg" -> UPAV;
        case "near" -> NEAR;
        default ->
            throw new IllegalArgumentException(
                "'" + name + "' is none of the modes primary, down, up, upav and near");
      };
    }
  }

  private static final double LONGEST = 10_000;

  private static final Probe PRIMARY =
      new Probe(Mode.PRIMARY, 0, 2, 0.3, 0.4, Double.POSITIVE_INFINITY, RayInputs.ALL_LAYERS);
  private static final Probe DOWN = PRIMARY.withMode(Mode.DOWN);
  private static final Probe UP = PRIMARY.withMode(Mode.UP);
  private static final Probe UPAV = PRIMARY.withMode(Mode.UPAV);
  private static final Probe NEAR = PRIMARY.withMode(Mode.NEAR);

  private final Mode mode;
  private final double width;
  private final double headroom;
  private final double spread;
  private final double step;
  private final double heightMaximum;
  private final int layers;

  private Probe(
      Mode mode,
      double width,
      double headroom,
      double spread,
      double step,
      double heightMaximum,
      int layers) {
    this.layers = layers;
    this.mode = Objects.requireNonNull(mode);
    this.width = length("width", width, LONGEST);
    this.headroom = length("headroom", headroom, LONGEST);
    this.spread = length("spread", spread, LONGEST);
    this.step = length("step", step, Double.POSITIVE_INFINITY);
    this.heightMaximum = length("height maximum", heightMaximum, Double.POSITIVE_INFINITY);
  }

  private static double length(String what, double metres, double limit) {
    if (!(metres >= 0 && metres <= limit)) {
      throw new IllegalArgumentException(
          "a probe's %s must be %s, not %s"
              .formatted(what, limit == LONGEST ? "0 to 10000 m" : "0 m or more", metres));
    }
    return metres + 0.0;
  }

  /** {@link Mode#PRIMARY} with the standard lengths. */
  public static Probe primary() {
    return PRIMARY;
  }

  /** {@link Mode#DOWN} with the standard lengths. */
  public static Probe collisionDown() {
    return DOWN;
  }

  /** {@link Mode#UP} with the standard lengths. */
  public static Probe collisionUp() {
    return UP;
  }

  /** {@link Mode#UPAV} with the standard lengths. */
  public static Probe collisionUpAv() {
    return UPAV;
  }

  /** {@link Mode#NEAR} with the standard lengths. Its queries need a z. */
  public static Probe near() {
    return NEAR;
  }

  /** These lengths in another mode. */
  public Probe withMode(Mode mode) {
    return new Probe(mode, width, headroom, spread, step, heightMaximum, layers);
  }

  /** This probe with another width, up to 10,000. */
  public Probe withWidth(double metres) {
    return new Probe(mode, metres, headroom, spread, step, heightMaximum, layers);
  }

  /** This probe with another headroom, up to 10,000. */
  public Probe withHeadroom(double metres) {
    return new Probe(mode, width, metres, spread, step, heightMaximum, layers);
  }

  /** This probe with another spread, up to 10,000. */
  public Probe withSpread(double metres) {
    return new Probe(mode, width, headroom, metres, step, heightMaximum, layers);
  }

  /** This probe with another step, which may be infinite. */
  public Probe withStep(double metres) {
    return new Probe(mode, width, headroom, spread, metres, heightMaximum, layers);
  }

  /** This probe with another height maximum, which may be infinite. */
  public Probe withHeightMaximum(double metres) {
    return new Probe(mode, width, headroom, spread, step, metres, layers);
  }

  /**
   * This probe seeing only what is on any of some {@link Placement#withLayers layers}, one for each
   * bit. The terrain is on 1. The default is all.
   */
  public Probe withLayers(int mask) {
    return new Probe(mode, width, headroom, spread, step, heightMaximum, mask);
  }

  /** Which level counts as the ground. */
  public Mode mode() {
    return mode;
  }

  /** Across the probe's top; normally 0, which makes it a vertical segment. */
  public double width() {
    return width;
  }

  /** The probe's height; normally 2. */
  public double headroom() {
    return headroom;
  }

  /** How far the three points of {@link Mode#UPAV} are from the middle; normally 0.3. */
  public double spread() {
    return spread;
  }

  /** How far above z {@link Mode#NEAR} looks; normally 0.4. */
  public double step() {
    return step;
  }

  /**
   * How far above the terrain {@link Mode#DOWN} looks; normally infinite, as it is over no terrain.
   */
  public double heightMaximum() {
    return heightMaximum;
  }

  /** A bit for each layer that it sees. */
  public int layers() {
    return layers;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Probe probe
        && mode == probe.mode
        && width == probe.width
        && headroom == probe.headroom
        && spread == probe.spread
        && step == probe.step
        && heightMaximum == probe.heightMaximum
        && layers == probe.layers;
  }

  @Override
  public int hashCode() {
    return Objects.hash(mode.name(), width, headroom, spread, step, heightMaximum, layers);
  }

  @Override
  public String toString() {
    return "Probe[%s, width=%s, headroom=%s, spread=%s, step=%s, heightMaximum=%s, layers=%s]"
        .formatted(mode, width, headroom, spread, step, heightMaximum, layers);
  }
}
