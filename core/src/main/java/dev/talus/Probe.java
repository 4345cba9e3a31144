package dev.talus;

import dev.talus.internal.town.ProbeMode;
import dev.talus.internal.town.ProbeSize;
import dev.talus.internal.town.ProbeSpec;
import java.util.Locale;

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

  private static final Probe PRIMARY = new Probe(Mode.PRIMARY, ProbeSize.DEFAULT);
  private static final Probe DOWN = PRIMARY.withMode(Mode.DOWN);
  private static final Probe UP = PRIMARY.withMode(Mode.UP);
  private static final Probe UPAV = PRIMARY.withMode(Mode.UPAV);
  private static final Probe NEAR = PRIMARY.withMode(Mode.NEAR);

  private final Mode mode;
  private final ProbeSize size;
  final ProbeSpec spec;

  private Probe(Mode mode, ProbeSize size) {
    this.mode = mode;
    this.size = size;
    this.spec = new ProbeSpec(ProbeMode.valueOf(mode.name()), size);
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
    return new Probe(mode, size);
  }

  /** This probe with another width, up to 10,000. */
  public Probe withWidth(double metres) {
    return new Probe(mode, new ProbeSize(metres, headroom(), spread(), step(), heightMaximum()));
  }

  /** This probe with another headroom, up to 10,000. */
  public Probe withHeadroom(double metres) {
    return new Probe(mode, new ProbeSize(width(), metres, spread(), step(), heightMaximum()));
  }

  /** This probe with another spread, up to 10,000. */
  public Probe withSpread(double metres) {
    return new Probe(mode, new ProbeSize(width(), headroom(), metres, step(), heightMaximum()));
  }

  /** This probe with another step, which may be infinite. */
  public Probe withStep(double metres) {
    return new Probe(mode, new ProbeSize(width(), headroom(), spread(), metres, heightMaximum()));
  }

  /** This probe with another height maximum, which may be infinite. */
  public Probe withHeightMaximum(double metres) {
    return new Probe(mode, new ProbeSize(width(), headroom(), spread(), step(), metres));
  }

  /** For the queries that have no z. */
  ProbeSpec withoutZ() {
    if (mode == Mode.NEAR) {
      throw new IllegalArgumentException("the mode near needs the z to look from");
    }
    return spec;
  }

  /** Which level counts as the ground. */
  public Mode mode() {
    return mode;
  }

  /** Across the probe's top; normally 0, which makes it a vertical segment. */
  public double width() {
    return size.width();
  }

  /** The probe's height; normally 2. */
  public double headroom() {
    return size.headroom();
  }

  /** How far the three points of {@link Mode#UPAV} are from the middle; normally 0.3. */
  public double spread() {
    return size.spread();
  }

  /** How far above z {@link Mode#NEAR} looks; normally 0.4. */
  public double step() {
    return size.step();
  }

  /**
   * How far above the terrain {@link Mode#DOWN} looks; normally infinite, as it is over no terrain.
   */
  public double heightMaximum() {
    return size.heightMaximum();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Probe probe && mode == probe.mode && size.equals(probe.size);
  }

  @Override
  public int hashCode() {
    return 31 * mode.name().hashCode() + size.hashCode();
  }

  @Override
  public String toString() {
    return "Probe[" + mode + ", " + size + "]";
  }
}
