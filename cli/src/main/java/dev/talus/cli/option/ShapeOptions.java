package dev.talus.cli.option;

import dev.talus.Shape;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The shape that {@code ray} sweeps. */
public final class ShapeOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  private @Nullable Shape shape;

  @Option(
      names = "--sphere",
      paramLabel = "R",
      description = "Sweeps a sphere of this radius, with its centre on each ray.")
  void sphere(String text) {
    set(text, 1, "a radius such as 0.2", n -> Shape.sphere(n[0]));
  }

  @Option(
      names = "--capsule",
      paramLabel = "R,H",
      description = "Sweeps an upright capsule of this radius and whole height.")
  void capsule(String text) {
    set(text, 2, "R,H such as 0.3,1.8", n -> Shape.capsule(n[0], n[1]));
  }

  @Option(names = "--box", paramLabel = "X,Y,Z", description = "Sweeps a box with these sides.")
  void box(String text) {
    set(text, 3, "X,Y,Z such as 2,1,0.5", n -> Shape.box(n[0], n[1], n[2]));
  }

  private void set(String text, int sizes, String form, Function<double[], Shape> maker) {
    if (shape != null) {
      throw new ParameterException(
          spec.commandLine(), "give only one of --sphere, --capsule and --box");
    }
    try {
      shape = maker.apply(Arguments.plainNumbers(text, sizes, sizes, form));
    } catch (IllegalArgumentException | TypeConversionException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** Null for plain rays. */
  public @Nullable Shape shape() {
    return shape;
  }
}
