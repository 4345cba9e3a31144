package dev.talus.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.talus.Grid;
import dev.talus.HeightRange;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Describes a world.")
final class InfoCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  InfoCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Map<String, @Nullable Object> facts = facts();
    Gson gson = new GsonBuilder().serializeNulls().disableHtmlEscaping().create();
    if (json) {
      streams.line(gson.toJson(facts));
    } else {
      for (Map.Entry<String, @Nullable Object> fact : facts.entrySet()) {
        String value =
            switch (fact.getValue()) {
              case null -> "no data";
              case String text -> text;
              case List<?> pair -> pair.getFirst() + ", " + pair.getLast();
              case Object other -> gson.toJson(other);
            };
        streams.line("%-12s%s".formatted(fact.getKey(), value));
      }
    }
    return ExitCode.OK;
  }

  private Map<String, @Nullable Object> facts() {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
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
      facts.put("pages", now.storedPages());
      facts.put("identity", open.identity().toString());
      facts.put("properties", now.properties());
    }
    facts.put("kernel", World.kernel());
    return facts;
  }

  /** JSON has no NaN. */
  private static @Nullable Float height(float metres) {
    return Float.isNaN(metres) ? null : metres;
  }
}
