package dev.talus.cli.command;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.ProgressDisplay;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.ProbeOptions;
import dev.talus.io.PictureOptions;
import dev.talus.io.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "render", description = "Draws a world as a shaded map with a legend.")
public final class RenderCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "FILE", description = "Ends in .png.")
  private Path file;

  @Option(
      names = "--box",
      paramLabel = "X0,Y0,X1,Y1",
      description = "Only the part between two corners.")
  private Arguments.@Nullable Box box;

  @Option(
      names = "--size",
      paramLabel = "PIXELS",
      description = "Along the map's longer side. Default: 1024.")
  private @Nullable Integer size;

  @Option(
      names = "--water",
      paramLabel = "LEVEL",
      description = "Default: the world's property water, if it has one.")
  private @Nullable Double water;

  @Option(names = "--no-water", description = "Shows the ground under the water.")
  private boolean noWater;

  @Option(names = "--pages", description = "Draws the borders of the pages.")
  private boolean pages;

  @Option(
      names = "--since",
      paramLabel = "REVISION",
      description = "Marks the patches that have changed after a revision.")
  private @Nullable Long since;

  @Mixin private ProbeOptions probeOptions = new ProbeOptions();

  @Option(names = "--z", paramLabel = "Z", description = "The altitude that near looks from.")
  private @Nullable Double z;

  @Option(names = "--overwrite", description = "Replaces FILE if it exists.")
  private boolean overwrite;

  public RenderCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot();
        ProgressDisplay bar = new ProgressDisplay("Drawing")) {
      PictureOptions options = options(probeOptions.adjust(now.defaultProbe()));
      Pictures.render(now, file, options.withProgress(bar)).notes().forEach(streams::note);
    }
    return ExitCode.OK;
  }

  private PictureOptions options(Probe probe) {
    if ((probe.mode() == Probe.Mode.NEAR) != (z != null)) {
      throw new ParameterException(spec.commandLine(), "--mode near and --z go together");
    }
    if (noWater && water != null) {
      throw new ParameterException(spec.commandLine(), "give only one of --water and --no-water");
    }
    try {
      PictureOptions options =
          PictureOptions.defaults().withPageGrid(pages).withOverwrite(overwrite);
      options = z == null ? options.withProbe(probe) : options.withProbe(probe, z);
      options = box == null ? options : options.withBox(box.x0(), box.y0(), box.x1(), box.y1());
      options = size == null ? options : options.withSize(size);
      options = water == null ? options : options.withWater(water);
      options = since == null ? options : options.withChangesSince(since);
      return noWater ? options.withoutWater() : options;
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
