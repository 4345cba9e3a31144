package dev.talus.cli.command;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.ProgressDisplay;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.io.SqlTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "sql",
    description =
        "Keeps a world in MariaDB, MySQL, PostgreSQL or SQLite, a row for each patch and placement.")
public final class SqlCommand {
  private static final String BOX = "X0,Y0,X1,Y1";
  private static final String INTERVAL = "Seconds between looks for changes. Default: 0.2.";

  private final Streams streams;
  private final Set<String> notesGiven = new HashSet<>();

  public SqlCommand(Streams streams) {
    this.streams = streams;
  }

  @Command(name = "push", description = "Writes what has changed since the last push.")
  void push(
      @Mixin SqlTarget target,
      @Option(
              names = "--force",
              description = "Replaces what another world or copy pushed, and mends damaged rows.")
          boolean force,
      @Option(names = "--watch", description = "Goes on pushing edits until it is stopped.")
          boolean watch,
      @Option(names = "--interval", paramLabel = "S", description = INTERVAL)
          @Nullable Double interval)
      throws IOException, InterruptedException {
    SqlOptions options = target.options(interval);
    try (World world = World.openReadOnly(target.world)) {
      SqlRegion region = target.regionOf(world, true);
      report(
          "pushed",
          region,
          showing("Pushing", options.withForce(force), o -> region.push(world, o)));
      if (watch) {
        try (SqlTask task = region.writeBehind(world, options, new Reporter("pushed", region))) {
          task.await();
        }
      }
    }
  }

  @Command(name = "pull", description = "Makes a world from a region, or from a box of it.")
  void pull(
      @Mixin SqlTarget target,
      @Option(
              names = "--box",
              paramLabel = BOX,
              description = "Only the samples between two corners.")
          Arguments.@Nullable Box box)
      throws IOException {
    SqlOptions whole = target.options(null);
    SqlOptions options =
        box == null ? whole : whole.withBox(box.x0(), box.y0(), box.x1(), box.y1());
    SqlRegion region = target.namedRegion();
    report("pulled", region, showing("Pulling", options, o -> region.pull(target.world, o)));
  }

  @Command(
      name = "follow",
      description = "Keeps a world current with a region, pulling it first if it does not exist.")
  void follow(
      @Mixin SqlTarget target,
      @Option(names = "--box", paramLabel = BOX, description = "The part to pull into a new world.")
          Arguments.@Nullable Box box,
      @Option(
              names = "--force",
              description = "Overwrites the world's own edits, except those to its town.")
          boolean force,
      @Option(names = "--once", description = "Catches up, and ends.") boolean once,
      @Option(names = "--interval", paramLabel = "S", description = INTERVAL)
          @Nullable Double interval)
      throws IOException, InterruptedException {
    SqlOptions options = target.options(interval).withForce(force);
    boolean isNew =
        !Files.exists(target.world)
            || (Files.isDirectory(target.world) && PathUtils.isEmptyDirectory(target.world));
    if (isNew) {
      pull(target, box);
    } else if (box != null) {
      streams.note("--box is ignored, because the world exists and keeps its own extent");
    }
    try (World world = World.open(target.world)) {
      SqlRegion region = target.regionOf(world, false);
      // Not left to the task, which would retry a wrong password for ever.
      SqlRegion.Result first = showing("Catching up", options, o -> region.catchUp(world, o));
      if (first.changed() || !isNew) {
        report("pulled", region, first);
      }
      if (!once) {
        try (SqlTask task = region.follow(world, options, new Reporter("pulled", region))) {
          task.await();
        }
      }
    }
  }

  @Command(
      name = "migrate",
      description =
          "Makes a world from OpenSimulator's terrain table; --region picks one of several.")
  void migrate(@Mixin SqlTarget target) throws IOException {
    SqlOptions options = target.options(null);
    SqlRegion region = OpenSimDatabase.regionIn(target.source(false), target.region);
    SqlRegion.Result result = OpenSimDatabase.migrate(region, target.world, options);
    result.notes().forEach(streams::note);
    streams.line("read %s of region '%s'".formatted(patches(result), region.id()));
  }

  @Command(
      name = "write-back",
      description = "Stores a world's heights in OpenSimulator's terrain table.")
  void writeBack(
      @Mixin SqlTarget target,
      @Option(names = "--force", description = "Replaces heights that the world did not come from.")
          boolean force,
      @Option(
              names = "--baked-terrain",
              paramLabel = "WHAT",
              defaultValue = "CHECK",
              description =
                  "check (the default) refuses ground beyond the region's limits around its baked terrain; bake replaces the baked terrain; keep leaves it.")
          SqlOptions.BakedTerrain baked)
      throws IOException {
    SqlOptions options = target.options(null).withForce(force).withBakedTerrain(baked);
    try (World world = World.openReadOnly(target.world);
        Snapshot now = world.snapshot()) {
      world.flush();
      SqlRegion region = target.regionOf(world, false);
      SqlRegion.Result result = showing("Writing", options, o -> region.writeBack(now, o));
      result.notes().forEach(streams::note);
      streams.line("wrote back %s of region '%s'".formatted(patches(result), region.id()));
    }
  }

  private interface Job {
    SqlRegion.Result run(SqlOptions options) throws IOException;
  }

  private static SqlRegion.Result showing(String name, SqlOptions options, Job job)
      throws IOException {
    try (ProgressDisplay bar = new ProgressDisplay(name)) {
      return job.run(options.withProgress(bar));
    }
  }

  private void report(String verb, SqlRegion region, SqlRegion.Result result) throws IOException {
    result.notes().stream().filter(notesGiven::add).forEach(streams::note);
    streams.line(
        "%s %s: version %s of region '%s' is revision %s of the world"
            .formatted(verb, rows(result), result.version(), region.id(), result.revision()));
  }

  private static String rows(SqlRegion.Result result) {
    long count = result.placements();
    return patches(result)
        + (count == 0 ? "" : " and " + count + (count == 1 ? " placement" : " placements"));
  }

  private static String patches(SqlRegion.Result result) {
    return result.patches() + (result.patches() == 1 ? " patch" : " patches");
  }

  /** Prints a line for each change, and one for each new kind of failure. */
  private final class Reporter implements SqlTask.Listener {
    private final String verb;
    private final SqlRegion region;
    private String lastFailure = "";

    Reporter(String verb, SqlRegion region) {
      this.verb = verb;
      this.region = region;
    }

    @Override
    public void changed(SqlRegion.Result result) {
      lastFailure = "";
      try {
        report(verb, region, result);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void retrying(Exception failure) {
      String message = failure.getMessage() + "; trying again";
      if (!message.equals(lastFailure)) {
        streams.note(message);
      }
      lastFailure = message;
    }
  }
}
