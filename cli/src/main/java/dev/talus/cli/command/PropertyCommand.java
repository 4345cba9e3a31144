package dev.talus.cli.command;

import dev.talus.Edit;
import dev.talus.Snapshot;
import dev.talus.Terrain;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "property", description = "Prints, sets or removes a property of a world.")
public final class PropertyCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "NAME", description = "Such as water. info lists them.")
  private String name = "";

  @Parameters(index = "2", arity = "0..1", paramLabel = "VALUE", description = "The text to set.")
  private @Nullable String value;

  @Option(names = "--remove", description = "Removes the property.")
  private boolean remove;

  public PropertyCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (remove && value != null) {
      throw new ParameterException(spec.commandLine(), "--remove takes no VALUE");
    }
    if (name.isBlank() && value != null) {
      throw new ParameterException(spec.commandLine(), "a property needs a NAME");
    }
    if (remove || value != null) {
      try (World open = World.open(world)) {
        open.edit(this::change);
      }
    } else {
      try (World open = World.openReadOnly(world);
          Snapshot now = open.snapshot()) {
        streams.line(valueIn(now));
      }
    }
    return ExitCode.OK;
  }

  private void change(Edit edit) {
    if (value == null) {
      var _ = valueIn(edit);
      edit.removeProperty(name);
      return;
    }
    edit.setProperty(name, value);
    if (name.startsWith("probe.")) {
      try {
        var _ = edit.defaultProbe();
      } catch (IllegalArgumentException e) {
        // Every later query would stumble over it.
        throw new IllegalArgumentException(
            "%s cannot be '%s'%s"
                .formatted(
                    name,
                    value,
                    e instanceof NumberFormatException
                        ? ": it must be a number"
                        : ": " + e.getMessage()),
            e);
      }
    }
  }

  private String valueIn(Terrain terrain) {
    String text = terrain.properties().get(name);
    if (text == null) {
      throw new IllegalArgumentException("there is no property '" + name + "'");
    }
    return text;
  }
}
