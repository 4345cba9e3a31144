package dev.talus.cli.command;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.ProgressDisplay;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.FormatName;
import dev.talus.io.ExportOptions;
import dev.talus.io.Format;
import dev.talus.io.TerrainFiles;
import dev.talus.io.Transfer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a world's terrain to a file.")
public final class ExportCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "Ends in .r32, .f32, .raw, .r16, .ter, .png, .tif, .asc or .elevdump.")
  private Path file;

  @Option(
      names = "--box",
      paramLabel = "X0,Y0,X1,Y1",
      description = "Only the samples between two corners.")
  private Arguments.@Nullable Box box;

  @Option(names = "--overwrite", description = "Replaces FILE if it exists.")
  private boolean overwrite;

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = FormatName.class,
      description = "r32, raw, r16, ter, png, tiff, asc or elevdump, whatever FILE's name.")
  private @Nullable Format format;

  @Option(
      names = "--scale",
      paramLabel = "S",
      description =
          "For r16 and png: metres from one value to the next. Default: fits the heights.")
  private @Nullable Double scale;

  @Option(
      names = "--offset",
      paramLabel = "O",
      description = "For r16 and png: the height of the value 0.")
  private @Nullable Double offset;

  @Option(
      names = "--fill",
      paramLabel = "H",
      description = "The height to write where there is no data.")
  private @Nullable Double fill;

  @Option(
      names = "--north-first",
      description = "For r32 and r16: starts with the north row, as Unreal does.")
  private boolean northFirst;

  public ExportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (file.toString().equals("-")) {
      throw new IOException("an export cannot go to standard output: name a file");
    }
    Transfer done;
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot();
        ProgressDisplay bar = new ProgressDisplay("export")) {
      done = TerrainFiles.export(now, file, options().withProgress(bar));
    }
    done.notes().forEach(streams::note);
    return ExitCode.OK;
  }

  private ExportOptions options() {
    ExportOptions options =
        ExportOptions.defaults().withOverwrite(overwrite).withNorthFirst(northFirst);
    if (box != null) {
      options = options.withBox(box.x0(), box.y0(), box.x1(), box.y1());
    }
    if (format != null) {
      options = options.withFormat(format);
    }
    if (scale != null || offset != null) {
      options = options.withScale(scale == null ? 1 : scale, offset == null ? 0 : offset);
    }
    return fill == null ? options : options.withFill(fill.floatValue());
  }
}
