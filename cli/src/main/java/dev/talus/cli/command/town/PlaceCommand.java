package dev.talus.cli.command.town;

import dev.talus.Placement;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.PlacementOptions;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "place",
    description = {
      "Puts a mesh into a world and prints the placement's id.",
      "By default it is at 0,0,0, ground and wall, on layer 1, and named after its file."
    })
public final class PlaceCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "MESH", description = "An .obj, .gltf, .glb or .stl file.")
  private Path file;

  @Mixin private PlacementOptions options;

  @Option(
      names = "--up",
      paramLabel = "y|z",
      description = "The model's upward axis. Default: y; for STL, z.")
  private MeshOptions.@Nullable Up up;

  @Option(names = "--invert", description = "Turns every face over.")
  private boolean invert;

  public PlaceCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    options.check();
    MeshOptions reading = MeshOptions.defaults().withInvert(invert);
    Placement placement =
        Placement.of(MeshFiles.read(file, up == null ? reading : reading.withUp(up)))
            .withName(file.getFileName().toString());
    AtomicLong id = new AtomicLong();
    List<String> notes = new ArrayList<>();
    try (World open = World.open(world)) {
      open.edit(
          edit -> {
            Placement placed = options.adjust(placement, edit);
            id.set(edit.place(placed));
            notes.addAll(PlacementNotes.about(placed, edit));
          });
    }
    streams.line(id.toString());
    notes.forEach(streams::note);
    return ExitCode.OK;
  }
}
