package dev.talus.cli.command;

import dev.talus.World;
import dev.talus.cli.console.ProgressDisplay;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.FormatName;
import dev.talus.cli.option.GridOptions;
import dev.talus.io.Format;
import dev.talus.io.ImportOptions;
import dev.talus.io.TerrainFiles;
import dev.talus.io.Transfer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Makes a world from a terrain file, or pastes one in.")
public final class ImportCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "The terrain file, or OpenSimulator's SQLite database.")
  private Path file;

  @Parameters(
      index = "1",
      paramLabel = "WORLD",
      description = "A new or empty directory; with --at, a world.")
  private Path world;

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = FormatName.class,
      description =
          "r32, raw, r16, ter, oar, elevdump, png, bmp, tiff, hgt or asc, if the file does not show it.")
  private @Nullable Format format;

  @Mixin private GridOptions grid;

  @Option(names = "--scale", paramLabel = "S", description = "Multiplies every height.")
  private @Nullable Double scale;

  @Option(
      names = "--offset",
      paramLabel = "O",
      description = "Is added to every height, after --scale.")
  private @Nullable Double offset;

  @Option(
      names = "--region",
      paramLabel = "ID",
      description = "Is kept as the world's region property, and picks one region of several.")
  private @Nullable String region;

  @Option(
      names = "--at",
      paramLabel = "X,Y",
      description = "Pastes into WORLD, with the file's south-west sample or 0N 0W here.")
  private Arguments.@Nullable Point at;

  @Option(
      names = "--north-first",
      description = "An r32 or r16 file starts with its north row, as Unreal's do.")
  private boolean northFirst;

  @Option(
      names = "--big-endian",
      description = "An r32 or r16 file is in the byte order that Unity calls Mac.")
  private boolean bigEndian;

  public ImportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (OpenSimDatabase.recognises(file)) {
      OpenSimDatabase.importWorld(file, world, region, spec).forEach(streams::note);
      return ExitCode.OK;
    }
    Transfer done;
    try (ProgressDisplay bar = new ProgressDisplay("import")) {
      done = transfer(options().withProgress(bar));
    }
    done.notes().forEach(streams::note);
    return ExitCode.OK;
  }

  private Transfer transfer(ImportOptions options) throws IOException {
    if (at == null) {
      return TerrainFiles.importWorld(file, world, options);
    }
    try (World open = World.open(world)) {
      return TerrainFiles.paste(file, open, at.x(), at.y(), options);
    }
  }

  private ImportOptions options() {
    ImportOptions options =
        ImportOptions.defaults().withNorthFirst(northFirst).withBigEndian(bigEndian);
    if (scale != null) {
      options = options.withScale(scale);
    }
    if (offset != null) {
      options = options.withOffset(offset);
    }
    if (format != null) {
      options = options.withFormat(format);
    }
    if (grid.size != null) {
      options = options.withSize(grid.size.columns(), grid.size.rows());
    }
    if (grid.cell != null) {
      options = options.withCell(grid.cell);
    }
    if (grid.origin != null) {
      options = options.withOrigin(grid.origin.x(), grid.origin.y());
    }
    if (grid.fold != null) {
      options = options.withFold(grid.fold);
    }
    return region == null ? options : options.withRegion(region);
  }
}
