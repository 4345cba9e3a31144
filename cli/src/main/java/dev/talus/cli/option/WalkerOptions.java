package dev.talus.cli.option;

import dev.talus.Walker;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that describe a body that walks. */
public final class WalkerOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--radius",
      paramLabel = "R",
      description = "How far the body keeps from walls. Default: ${DEFAULT-VALUE}.")
  private Double radius = Walker.standard().radius();

  @Option(
      names = "--height",
      paramLabel = "H",
      description = "The headroom that it needs. Default: ${DEFAULT-VALUE}.")
  private Double height = Walker.standard().height();

  @Option(
      names = "--step",
      paramLabel = "S",
      description = "The highest ledge that it steps onto. Default: ${DEFAULT-VALUE}.")
  private Double step = Walker.standard().step();

  @Option(
      names = "--slope",
      paramLabel = "DEG",
      description = "The steepest ground that it climbs. Default: ${DEFAULT-VALUE}.")
  private Double slope = Walker.standard().steepestSlope();

  @Option(
      names = "--drop",
      paramLabel = "D",
      converter = Arguments.Limit.class,
      description = "The deepest ledge that it goes down, or inf. Default: ${DEFAULT-VALUE}.")
  private Double drop = Walker.standard().deepestDrop();

  @Option(
      names = "--layers",
      paramLabel = "MASK",
      converter = Layers.class,
      description = Layers.FILTER)
  private int layers = Layers.ALL;

  public Walker walker() {
    try {
      return Walker.standard()
          .withRadius(radius)
          .withHeight(height)
          .withStep(step)
          .withSteepestSlope(slope)
          .withDeepestDrop(drop)
          .withLayers(layers);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
