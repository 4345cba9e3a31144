package dev.talus.cli.command.store;

import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "watch",
    description = {
      "Prints a CSV row for each revision that it sees, until it is stopped.",
      "A row lists what changed since the row before, and each patch as I:J, its first sample."
    })
public final class WatchCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Option(
      names = "--since",
      paramLabel = "REVISION",
      description = "Starts with what changed after this revision. Default: the newest.")
  private @Nullable Long since;

  @Option(names = "--count", paramLabel = "N", description = "Stops after N rows.")
  private long count = Long.MAX_VALUE;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "Stops when nobody has edited for so long.")
  private @Nullable Double idle;

  @Spec private CommandSpec spec;

  public WatchCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (count < 0 || (since != null && since < 0) || (idle != null && idle < 0)) {
      throw new ParameterException(
          spec.commandLine(), "--since, --count and --idle cannot be negative");
    }
    Duration patience =
        idle == null ? ChronoUnit.FOREVER.getDuration() : Duration.ofMillis((long) (idle * 1000));
    try (World open = World.openReadOnly(world)) {
      Cursor seen = start(open);
      streams.line("revision,town,properties,count,patches");
      for (long rows = 0; rows < count && open.awaitRevisionAfter(seen, patience); rows++) {
        Changes changes;
        // Closed before printing, so that a stalled pipe pins nothing.
        try (Snapshot now = open.snapshot()) {
          changes = now.changedSince(seen);
        }
        print(changes);
        seen = changes.cursor();
      }
    }
    return ExitCode.OK;
  }

  private Cursor start(World open) {
    try (Snapshot now = open.snapshot()) {
      if (since != null && since > now.revision()) {
        throw new IllegalArgumentException(
            world + " has no revision " + since + ": its newest is " + now.revision());
      }
      return since == null ? now.cursor() : new Cursor(open.identity(), since);
    }
  }

  private void print(Changes changes) throws IOException {
    streams
        .out()
        .write(
            "%s,%s,%s,%s,"
                .formatted(
                    changes.cursor().revision(),
                    changes.townChanged(),
                    changes.propertiesChanged(),
                    changes.patches().size()));
    String gap = "";
    for (Changes.Patch patch : changes.patches()) {
      streams.out().write(gap + patch.area().i() + ":" + patch.area().j());
      gap = " ";
    }
    streams.line("");
  }
}
