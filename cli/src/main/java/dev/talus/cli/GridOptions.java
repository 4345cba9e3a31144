package dev.talus.cli;

import dev.talus.Fold;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a new world, for both {@code create} and {@code import}. */
final class GridOptions {
  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "Samples west to east and south to north; one number for a square.")
  Arguments.@Nullable Size size;

  @Option(names = "--cell", paramLabel = "M", description = "Distance between samples.")
  @Nullable Double cell;

  @Option(names = "--origin", paramLabel = "X,Y", description = "Position of sample (0, 0).")
  Arguments.@Nullable Point origin;

  @Option(names = "--fold", paramLabel = "F", description = "main, anti or checkerboard.")
  @Nullable Fold fold;
}
