package dev.talus.cli.option;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.util.Objects.requireNonNullElse;

import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Terrain;
import dev.talus.cli.console.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make a brush. */
public final class BrushOptions {
  private static final int DEFAULT_WAVELENGTH_CELLS = 16;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--value",
      paramLabel = "V",
      description = {
        "raise, lower, noise: metres. Default: 1.",
        "set, flatten: the height. Default for flatten: the mean.",
        "smooth: the strength. paint: the material.",
        "hole: 1 (the default) opens, 0 closes."
      })
  private @Nullable Double value;

  @Option(
      names = "--strength",
      paramLabel = "S",
      description = "How much of the way to go, 0 to 1. Default: 1.")
  private @Nullable Double strength;

  @Option(
      names = "--falloff",
      paramLabel = "F",
      description = "The share of the radius that fades, 0 to 1. Default: 1; 0 for set and boxes.")
  private @Nullable Double falloff;

  @Option(
      names = "--reach",
      paramLabel = "N",
      description = "How many samples away smooth looks, 1 to 16. Default: 1.")
  private int reach = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Chooses the noise. Default: 0.")
  private long seed;

  @Option(
      names = "--wavelength",
      paramLabel = "M",
      description = "The size of the noise's largest bumps. Default: 16 cells.")
  private @Nullable Double wavelength;

  @Option(names = "--min", paramLabel = "H", description = "Lowers nothing under this height.")
  private Double min = NEGATIVE_INFINITY;

  @Option(names = "--max", paramLabel = "H", description = "Raises nothing over this height.")
  private Double max = POSITIVE_INFINITY;

  @Option(
      names = "--lower-limit",
      paramLabel = "M",
      description = "Goes at most this far under the ground as it is, or as it is in --from.")
  private Double lowerLimit = POSITIVE_INFINITY;

  @Option(names = "--raise-limit", paramLabel = "M", description = "Likewise, over it.")
  private Double raiseLimit = POSITIVE_INFINITY;

  /** {@code source} is what revert goes back to, and what limits count from. */
  public Brush brush(Operation operation, Grid grid, Terrain source) {
    try {
      Brush brush = plain(operation, grid, source).withHeightRange(min, max);
      if (strength != null) {
        brush = brush.withStrength(strength);
      }
      if (falloff != null) {
        brush = brush.withFalloff(falloff);
      }
      // OpenSimulator writes its lower limit as a negative number.
      return brush.withLimits(source, Math.abs(lowerLimit), raiseLimit);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  private Brush plain(Operation operation, Grid grid, Terrain source) {
    double amount = requireNonNullElse(value, 1.0);
    double cell = Math.max(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
    return switch (operation) {
      case RAISE -> Brush.raise(amount);
      case LOWER -> Brush.lower(amount);
      case FLATTEN -> value == null ? Brush.flatten() : Brush.flatten(value);
      case SMOOTH -> Brush.smooth(reach).withStrength(amount);
      case NOISE ->
          Brush.noise(
              amount, requireNonNullElse(wavelength, DEFAULT_WAVELENGTH_CELLS * cell), seed);
      case SET -> Brush.set(required("set needs --value, the height"));
      case HOLE -> whole(amount, 1) == 1 ? Brush.hole() : Brush.closeHoles();
      case PAINT ->
          Brush.paint(whole(required("paint needs --value, the material"), Character.MAX_VALUE));
      case REVERT -> Brush.revert(source);
      case PASTE -> throw new IllegalStateException("paste has no brush");
    };
  }

  private double required(String problem) {
    if (value == null) {
      throw new IllegalArgumentException(problem);
    }
    return value;
  }

  private static int whole(double number, int most) {
    if (number < 0 || number > most || number != Math.rint(number)) {
      throw new IllegalArgumentException(
          "--value must be a whole number from 0 to " + most + ", not " + Numbers.text(number));
    }
    return (int) number;
  }
}
