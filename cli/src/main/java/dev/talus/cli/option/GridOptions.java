package dev.talus.cli.option;

import dev.talus.Fold;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a new world, for both {@code create} and {@code import}. */
public final class GridOptions {
  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "Samples west to east and south to north; one number for a square.")
  public Arguments.@Nullable Size size;

  @Option(names = "--cell", paramLabel = "M", description = "Distance between samples.")
  public @Nullable Double cell;

  @Option(names = "--origin", paramLabel = "X,Y", description = "Position of sample (0, 0).")
  public Arguments.@Nullable Point origin;

  @Option(names = "--fold", paramLabel = "F", description = "main, anti or checkerboard.")
  public @Nullable Fold fold;
}
