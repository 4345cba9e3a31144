package dev.talus.cli.command;

import dev.talus.cli.console.Streams;
import dev.talus.viewer.Viewer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "view",
    description =
        "Prints a URL, and shows the live world there to a browser on this machine until it is stopped.")
public final class ViewCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Option(names = "--port", paramLabel = "N", description = "The port. Default: any free one.")
  private int port;

  @Option(names = "--edit", description = "Lets the page change the world. Default: read-only.")
  private boolean edit;

  @Spec private CommandSpec spec;

  public ViewCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > 65_535) {
      throw new ParameterException(spec.commandLine(), "--port is from 0 to 65535, not " + port);
    }
    try (Viewer viewer = Viewer.start(world, port, edit)) {
      streams.line(viewer.url().toString());
      streams.note("open that URL in a browser on this machine; Ctrl-C stops the viewer");
      Thread.sleep(Long.MAX_VALUE);
    }
    return ExitCode.OK;
  }
}
