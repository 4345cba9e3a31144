package dev.talus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Probe;
import dev.talus.WorldException;
import dev.talus.cli.command.CreateCommand;
import dev.talus.cli.command.EditCommand;
import dev.talus.cli.command.ExportCommand;
import dev.talus.cli.command.HeightCommand;
import dev.talus.cli.command.ImportCommand;
import dev.talus.cli.command.InfoCommand;
import dev.talus.cli.command.MeshCommand;
import dev.talus.cli.command.PropertyCommand;
import dev.talus.cli.command.RayCommand;
import dev.talus.cli.command.RenderCommand;
import dev.talus.cli.command.SqlCommand;
import dev.talus.cli.command.ViewCommand;
import dev.talus.cli.command.WalkCommand;
import dev.talus.cli.command.store.BackupCommand;
import dev.talus.cli.command.store.CompactCommand;
import dev.talus.cli.command.store.VerifyCommand;
import dev.talus.cli.command.store.WatchCommand;
import dev.talus.cli.command.town.MoveCommand;
import dev.talus.cli.command.town.PlaceCommand;
import dev.talus.cli.command.town.RemoveCommand;
import dev.talus.cli.command.town.SceneCommand;
import dev.talus.cli.console.StandardOutput;
import dev.talus.cli.console.Streams;
import dev.talus.cli.demo.DemoCommand;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.Flags;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** Parses the arguments, runs a command, and turns any failure into one line and an exit code. */
@Command(
    name = "talus",
    description = "Terrain for simulators. Lengths are metres; x is east, y north, z up.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    VectorModule.load();
    UnsafeWarning.silence();
    var out = new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8));
    var err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    System.exit(run(new Streams(System.in, out, err), args));
  }

  static int run(Streams streams, String... args) {
    CommandLine talus =
        new CommandLine(new Main())
            .addSubcommand(new DemoCommand(streams))
            .addSubcommand(new CreateCommand())
            .addSubcommand(new ImportCommand(streams))
            .addSubcommand(new ExportCommand(streams))
            .addSubcommand(new InfoCommand(streams))
            .addSubcommand(new HeightCommand(streams))
            .addSubcommand(new PlaceCommand(streams))
            .addSubcommand(new MoveCommand())
            .addSubcommand(new RemoveCommand())
            .addSubcommand(new SceneCommand(streams))
            .addSubcommand(new RayCommand(streams))
            .addSubcommand(new WalkCommand(streams))
            .addSubcommand(new MeshCommand(streams))
            .addSubcommand(new RenderCommand(streams))
            .addSubcommand(new ViewCommand(streams))
            .addSubcommand(new EditCommand(streams))
            .addSubcommand(new PropertyCommand(streams))
            .addSubcommand(new WatchCommand(streams))
            .addSubcommand(new VerifyCommand(streams))
            .addSubcommand(new BackupCommand(streams))
            .addSubcommand(new CompactCommand(streams))
            .addSubcommand(new SqlCommand(streams))
            .addSubcommand(new CommandLine.HelpCommand())
            .registerConverter(Arguments.Position.class, Arguments::position)
            .registerConverter(Probe.Mode.class, Arguments::mode)
            .registerConverter(Arguments.Size.class, Arguments::size)
            .registerConverter(Arguments.Point.class, Arguments::point)
            .registerConverter(Arguments.Box.class, Arguments::box)
            .registerConverter(Double.class, Arguments::number)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(streams.out()))
            .setErr(streams.err())
            .setParameterExceptionHandler(
                (e, _) -> {
                  String command = e.getCommandLine().getCommandSpec().qualifiedName();
                  streams.note(e.getMessage() + " (see " + command + " --help)");
                  return ExitCode.USAGE;
                })
            .setExecutionExceptionHandler((e, _, _) -> fail(streams, e));
    try {
      int code = new Flags().during(() -> talus.execute(args));
      if (code == ExitCode.OK) {
        streams.out().flush();
      }
      return code;
    } catch (IOException | VirtualMachineError e) {
      return fail(streams, e);
    }
  }

  private static int fail(Streams streams, Throwable failure) {
    if (StandardOutput.isReaderGone(failure)) {
      return ExitCode.OK;
    }
    streams.note(describe(failure));
    return ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    return switch (failure) {
      case NoSuchFileException e -> e.getFile() + ": no such file";
      case AccessDeniedException e -> e.getFile() + ": permission denied";
      case UncheckedIOException e -> describe(Objects.requireNonNull(e.getCause()));
      case IOException _, WorldException _, IllegalArgumentException _ ->
          Objects.requireNonNullElse(failure.getMessage(), failure.toString());
      case OutOfMemoryError _ -> "Java ran out of memory: give it more, as with TALUS_OPTS=-Xmx8g";
      default -> failure.toString();
    };
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"talus " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
