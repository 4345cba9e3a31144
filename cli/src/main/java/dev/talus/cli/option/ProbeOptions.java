package dev.talus.cli.option;

import dev.talus.Probe;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose a probe. Lengths that are left out are the world's. */
public final class ProbeOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--mode",
      paramLabel = "M",
      description = "primary (the default), down, up, upav, or near, which needs a z.")
  private Probe.Mode mode = Probe.Mode.PRIMARY;

  @Option(names = "--width", paramLabel = "W", description = "Across the probe's top.")
  private @Nullable Double width;

  @Option(names = "--headroom", paramLabel = "H", description = "The probe's height.")
  private @Nullable Double headroom;

  @Option(
      names = "--spread",
      paramLabel = "S",
      description = "How far out upav's three points are.")
  private @Nullable Double spread;

  @Option(
      names = "--step",
      paramLabel = "S",
      converter = Arguments.Limit.class,
      description = "How far above z near looks, or inf.")
  private @Nullable Double step;

  @Option(
      names = "--height-maximum",
      paramLabel = "M",
      converter = Arguments.Limit.class,
      description = "How far above the terrain down looks, or inf.")
  private @Nullable Double heightMaximum;

  @Option(
      names = "--layers",
      paramLabel = "MASK",
      converter = Layers.class,
      description = Layers.FILTER)
  private @Nullable Integer layers;

  public Probe adjust(Probe stored) {
    try {
      return stored
          .withMode(mode)
          .withLayers(layers != null ? layers : stored.layers())
          .withWidth(width != null ? width : stored.width())
          .withHeadroom(headroom != null ? headroom : stored.headroom())
          .withSpread(spread != null ? spread : stored.spread())
          .withStep(step != null ? step : stored.step())
          .withHeightMaximum(heightMaximum != null ? heightMaximum : stored.heightMaximum());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
