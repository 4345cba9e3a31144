package dev.talus;

import dev.talus.internal.brush.Limits;
import dev.talus.internal.brush.StrokeSettings;
import dev.talus.internal.brush.Tool;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A terraforming tool for {@link Edit#brushCircle} and {@link Edit#brushBox}. Immutable; lengths
 * are metres.
 *
 * {@snippet :
 * world.edit(edit -> edit.brushCircle(Brush.raise(5).withFalloff(0.5), 128, 128, 20));
 * }
 *
 * <p>A height brush moves each sample that it covers towards a target, by the fraction {@link
 * #withStrength strength} times {@link #withFalloff falloff weight}. Targets come from the heights
 * before the stroke, so a stroke is the same wherever pages and patches end, and has the same bits
 * on every machine. Only {@link #set} changes a sample with no data. A height stops at the largest
 * float, and never becomes NaN.
 *
 * <p>{@link #hole}, {@link #closeHoles} and {@link #paint} change the cells whose centres they
 * cover. Strength, falloff and limits do not matter to them.
 *
 * <p>Every method throws {@link IllegalArgumentException} for a value that is NaN or outside its
 * range. Heights and amounts must be finite as floats.
 */
public final class Brush {
  private static final int MAX_REACH = 16;

  private final StrokeSettings settings;
  private final @Nullable Grid sourceGrid;
  private final @Nullable Grid baselineGrid;

  private Brush(StrokeSettings settings, @Nullable Grid sourceGrid, @Nullable Grid baselineGrid) {
    this.settings = settings;
    this.sourceGrid = sourceGrid;
    this.baselineGrid = baselineGrid;
  }

  private static Brush of(Tool tool) {
    return new Brush(new StrokeSettings(tool, 1, OptionalDouble.empty(), Limits.NONE), null, null);
  }

  /** Adds to the height. A negative amount lowers. */
  public static Brush raise(double metres) {
    return of(new Tool.Shift(finite("an amount", metres)));
  }

  /** Takes from the height, also below zero. A negative amount raises. */
  public static Brush lower(double metres) {
    return raise(-finite("an amount", metres));
  }

  /** Moves towards a height. */
  public static Brush flatten(double height) {
    return of(new Tool.Flatten(finite("a height", height)));
  }

  /** Moves towards the mean height of the samples that the stroke covers. */
  public static Brush flatten() {
    return of(new Tool.FlattenToMean());
  }

  /** Gives a height, also to samples with no data. Its falloff is 0 unless changed. */
  public static Brush set(double height) {
    return of(new Tool.Set(finite("a height", height))).withFalloff(0);
  }

  /**
   * Moves towards the mean of the square of samples up to {@code reach} away on each axis, 1 to 16.
   * A neighbour counts only if it and the one opposite exist and have data, so an even slope stays
   * as it is, also at the grid's border.
   */
  public static Brush smooth(int reach) {
    if (reach < 1 || reach > MAX_REACH) {
      throw new IllegalArgumentException(
          "a reach is from 1 to " + MAX_REACH + " samples, not " + reach);
    }
    return of(new Tool.Smooth(reach));
  }

  /**
   * Adds smooth noise of at most {@code amplitude} either way. It depends only on the seed and the
   * position in metres, so strokes side by side join up, even in different worlds.
   *
   * @param wavelength the size of the largest bumps, 10<sup>-9</sup> to 10<sup>12</sup> m; three
   *     finer octaves lie on them
   */
  public static Brush noise(double amplitude, double wavelength, long seed) {
    return of(
        new Tool.Roughen(
            finite("an amplitude", amplitude),
            within("a wavelength", wavelength, 1e-9, 1e12),
            seed));
  }

  /**
   * Moves towards the heights of an earlier snapshot, or of another world with the same samples,
   * where that has data. It must be open during the stroke. For an exact undo with holes and
   * materials, see {@link Edit#restore}.
   */
  public static Brush revert(Terrain source) {
    return new Brush(of(new Tool.Revert(source::getHeights)).settings, source.grid(), null);
  }

  /** Makes cells holes. Their heights and materials are kept. */
  public static Brush hole() {
    return of(new Tool.Hole(true));
  }

  /** Makes holes ground again. */
  public static Brush closeHoles() {
    return of(new Tool.Hole(false));
  }

  /** Gives cells a material, 0 to 65,535. */
  public static Brush paint(int material) {
    Edit.checkMaterial(material);
    return of(new Tool.Paint(material));
  }

  /** This brush going only a fraction of the way to its target, 0 to 1. The default is 1. */
  public Brush withStrength(double strength) {
    return with(
        within("a strength", strength, 0, 1), settings.falloff(), settings.limits(), baselineGrid);
  }

  /**
   * This brush fading out over a band inside its border. The band's width is this fraction, 0 to 1,
   * of a circle's radius or of half a box's shorter side. At the fraction t of the band from the
   * border, the weight is 3t² - 2t³. The default is 1 in a circle, and 0, a hard edge, in a box.
   */
  public Brush withFalloff(double falloff) {
    OptionalDouble fraction = OptionalDouble.of(within("a falloff", falloff, 0, 1));
    return with(settings.strength(), fraction, settings.limits(), baselineGrid);
  }

  /**
   * This brush lowering no sample under {@code lowest} and raising none over {@code highest}; the
   * first may be -∞ and the second +∞. A sample that is already past one is not pulled back.
   */
  public Brush withHeightRange(double lowest, double highest) {
    if (!(lowest <= highest && lowest <= Float.MAX_VALUE && highest >= -Float.MAX_VALUE)) {
      throw new IllegalArgumentException("no height is from " + lowest + " to " + highest);
    }
    Limits old = settings.limits();
    Limits limits = new Limits(lowest, highest, old.baseline(), old.below(), old.above());
    return with(settings.strength(), settings.falloff(), limits, baselineGrid);
  }

  /**
   * This brush lowering no sample more than {@code below} under a baseline, and raising none more
   * than {@code above} over it, however many strokes are made. Both are 0 or more, and may be
   * infinite. A sample that is already past a limit is not pulled back.
   *
   * @param baseline an earlier snapshot, or one of another world with the same samples, which must
   *     be open during the stroke. Where it has no data there is no limit
   */
  public Brush withLimits(Terrain baseline, double below, double above) {
    Limits limits =
        new Limits(
            settings.limits().lowest(),
            settings.limits().highest(),
            baseline::getHeights,
            within("a lower limit", below, 0, Double.POSITIVE_INFINITY),
            within("a raise limit", above, 0, Double.POSITIVE_INFINITY));
    return with(settings.strength(), settings.falloff(), limits, baseline.grid());
  }

  private Brush with(double strength, OptionalDouble falloff, Limits limits, @Nullable Grid base) {
    return new Brush(
        new StrokeSettings(settings.tool(), strength, falloff, limits), sourceGrid, base);
  }

  StrokeSettings settingsFor(Grid grid) {
    if (sourceGrid != null) {
      grid.requireSameSamples(sourceGrid);
    }
    if (baselineGrid != null) {
      grid.requireSameSamples(baselineGrid);
    }
    return settings;
  }

  private static double finite(String what, double value) {
    if (!Float.isFinite((float) value)) {
      throw new IllegalArgumentException(what + " must be a finite 32-bit float, not " + value);
    }
    return value;
  }

  private static double within(String what, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          what + " is from " + least + " to " + most + ", not " + value);
    }
    return value;
  }
}
