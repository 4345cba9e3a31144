package dev.talus.cli;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.ExportOptions;
import dev.talus.io.TerrainFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Writes a world's heights to an .r32 file.")
final class ExportCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "FILE", description = "Ends in .r32 or .f32.")
  private Path file;

  @Option(
      names = "--box",
      paramLabel = "X0,Y0,X1,Y1",
      description = "Only the samples between two corners.")
  private Arguments.@Nullable Box box;

  @Option(names = "--overwrite", description = "Replaces FILE if it exists.")
  private boolean overwrite;

  ExportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    ExportOptions options = ExportOptions.defaults().withOverwrite(overwrite);
    if (box != null) {
      options = options.withBox(box.x0(), box.y0(), box.x1(), box.y1());
    }
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      TerrainFiles.export(now, file, options).notes().forEach(streams::note);
    }
    return ExitCode.OK;
  }
}
