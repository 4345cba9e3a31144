package dev.talus.cli.command;

import dev.talus.World;
import dev.talus.cli.console.ProgressDisplay;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.FormatName;
import dev.talus.cli.option.GridOptions;
import dev.talus.io.Format;
import dev.talus.io.HeightUnit;
import dev.talus.io.ImportOptions;
import dev.talus.io.PixelEncoding;
import dev.talus.io.TerrainFiles;
import dev.talus.io.Transfer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "import",
    description = "Makes a world from a terrain file or several tiles, or pastes them in.")
public final class ImportCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "2..*",
      paramLabel = "FILE... WORLD",
      hideParamSyntax = true,
      description = {
        "A terrain file, tiles to join, or OpenSimulator's SQLite database.",
        "Then a new or empty directory; with --at, a world."
      })
  private List<Path> paths;

  @Option(
      names = "--format",
      paramLabel = "F",
      converter = FormatName.class,
      description =
          "r32, raw, r16, ter, oar, elevdump, png, bmp, tiff, hgt, asc or gdal, if the file does not show it.")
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

  @Option(names = "--no-big-endian", description = "It is not, although it looks so.")
  private boolean littleEndian;

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "lightness, terrarium or mapbox: what a picture's colours mean.")
  private @Nullable PixelEncoding encoding;

  @Option(
      names = "--height-unit",
      paramLabel = "U",
      converter = UnitName.class,
      description = "m, ft or us-ft: the unit of the file's heights.")
  private @Nullable HeightUnit heightUnit;

  @Option(
      names = "--crs",
      paramLabel = "EPSG:N",
      description = "Reprojects to this coordinate system, or names that of a file with none.")
  private @Nullable String crs;

  @Option(
      names = "--resample",
      paramLabel = "M",
      description = "Gives the same ground cells of this size.")
  private @Nullable Double resample;

  @Option(names = "--fill-voids", description = "Interpolates the samples with no data.")
  private boolean fillVoids;

  static final class UnitName implements ITypeConverter<HeightUnit> {
    @Override
    public HeightUnit convert(String text) {
      try {
        return HeightUnit.valueOf(text.toUpperCase(Locale.ROOT).replace('-', '_'));
      } catch (IllegalArgumentException _) {
        throw new TypeConversionException("'" + text + "' is not one of m, ft and us-ft");
      }
    }
  }

  public ImportCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    List<Path> files = paths.subList(0, paths.size() - 1);
    Path file = files.getFirst();
    Path world = paths.getLast();
    if (files.size() == 1 && OpenSimDatabase.recognises(file)) {
      OpenSimDatabase.importWorld(file, world, region, spec).forEach(streams::note);
      return ExitCode.OK;
    }
    Transfer done;
    try (ProgressDisplay bar = new ProgressDisplay("import")) {
      done = transfer(files, world, options().withProgress(bar));
    }
    done.notes().forEach(streams::note);
    return ExitCode.OK;
  }

  private Transfer transfer(List<Path> files, Path world, ImportOptions options)
      throws IOException {
    if (at == null) {
      return TerrainFiles.importWorld(files, world, options);
    }
    try (World open = World.open(world)) {
      return TerrainFiles.paste(files, open, at.x(), at.y(), options);
    }
  }

  private ImportOptions options() {
    ImportOptions options =
        ImportOptions.defaults().withNorthFirst(northFirst).withFillVoids(fillVoids);
    if (bigEndian && littleEndian) {
      throw new ParameterException(
          spec.commandLine(), "give either --big-endian or --no-big-endian");
    }
    if (bigEndian || littleEndian) {
      options = options.withBigEndian(bigEndian);
    }
    if (encoding != null) {
      options = options.withEncoding(encoding);
    }
    if (heightUnit != null) {
      options = options.withHeightUnit(heightUnit);
    }
    if (crs != null) {
      options = options.withCrs(crs);
    }
    if (resample != null) {
      options = options.withResample(resample);
    }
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
