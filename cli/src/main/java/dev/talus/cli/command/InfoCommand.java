package dev.talus.cli.command;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Describes a world.")
public final class InfoCommand implements Callable<Integer> {
  private static final String PINNED = "pinned";

  private final Streams streams;

  @Parameters(paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  public InfoCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Map<String, @Nullable Object> facts;
    List<ListedPlacement> placements;
    try (World open = World.openReadOnly(world)) {
      // Before the snapshot, which would count.
      OptionalLong pinned = open.oldestPinnedRevision();
      try (Snapshot now = open.snapshot()) {
        facts = facts(open, now, pinned);
        placements = now.placements().entrySet().stream().map(ListedPlacement::of).toList();
      }
    }
    facts.put("placements", json ? placements : placements.size());
    Gson gson = new GsonBuilder().serializeNulls().disableHtmlEscaping().create();
    if (json) {
      streams.line(gson.toJson(facts));
    } else {
      for (Map.Entry<String, @Nullable Object> fact : facts.entrySet()) {
        String value =
            switch (fact.getValue()) {
              case null -> fact.getKey().equals(PINNED) ? "none" : "no data";
              case String text -> text;
              case List<?> pair -> pair.getFirst() + ", " + pair.getLast();
              case Object other -> gson.toJson(other);
            };
        streams.line("%-12s%s".formatted(fact.getKey(), value));
      }
      for (ListedPlacement placement : placements) {
        streams.line(placement.line(gson));
      }
    }
    return ExitCode.OK;
  }

  private static Map<String, @Nullable Object> facts(
      World open, Snapshot now, OptionalLong pinned) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    Grid grid = now.grid();
    HeightRange range = now.heightRange();
    facts.put("samples", List.of(grid.columns(), grid.rows()));
    facts.put("first", List.of(grid.firstI(), grid.firstJ()));
    facts.put("origin", List.of(grid.originX(), grid.originY()));
    facts.put("step", List.of(grid.stepX(), grid.stepY()));
    facts.put("fold", grid.fold().name().toLowerCase(Locale.ROOT));
    facts.put("clamp", grid.clamps());
    facts.put("default", height(grid.defaultHeight()));
    facts.put("min", height(range.min()));
    facts.put("max", height(range.max()));
    facts.put("revision", now.revision());
    facts.put(PINNED, pinned.isPresent() ? Long.valueOf(pinned.getAsLong()) : null);
    facts.put("pages", now.storedPages());
    facts.put("identity", open.identity().toString());
    facts.put("properties", now.properties());
    facts.put("probe", lengths(now.defaultProbe()));
    facts.put("kernel", World.kernel());
    return facts;
  }

  private static Map<String, @Nullable Double> lengths(Probe probe) {
    Map<String, @Nullable Double> lengths = new LinkedHashMap<>();
    lengths.put("width", probe.width());
    lengths.put("headroom", probe.headroom());
    lengths.put("spread", probe.spread());
    lengths.put("step", limit(probe.step()));
    lengths.put("heightMaximum", limit(probe.heightMaximum()));
    return lengths;
  }

  /** JSON has no infinity. */
  private static @Nullable Double limit(double metres) {
    return Double.isInfinite(metres) ? null : metres;
  }

  /** JSON has no NaN. */
  private static @Nullable Float height(float metres) {
    return Float.isNaN(metres) ? null : metres;
  }
}
