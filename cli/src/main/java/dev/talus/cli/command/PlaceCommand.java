package dev.talus.cli.command;

import dev.talus.Collision;
import dev.talus.Edit;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.World;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "place", description = "Puts a mesh into a world and prints the placement's id.")
public final class PlaceCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "MESH", description = "An .obj, .gltf or .glb file.")
  private Path file;

  @Option(
      names = "--at",
      paramLabel = "X,Y,Z",
      description = "Where the model's origin goes. Z may be left out. Default: 0,0,0.")
  private Arguments.Position at = new Arguments.Position(0, 0, 0);

  @Option(names = "--turn", paramLabel = "DEG", description = "Anticlockwise, seen from above.")
  private Double turn = 0.0;

  @Option(
      names = "--scale",
      paramLabel = "S",
      description = "Metres to a unit of the model. Default: 1.")
  private Double scale = 1.0;

  @Option(names = "--up", paramLabel = "y|z", description = "The model's upward axis. Default: y.")
  private MeshOptions.Up up = MeshOptions.Up.Y;

  @Option(names = "--invert", description = "Turns every face over.")
  private boolean invert;

  @Option(
      names = "--collision",
      paramLabel = "ground|wall|both",
      description = "What the mesh counts as. Default: both.")
  private Collision collision = Collision.BOTH;

  @Option(
      names = "--on",
      paramLabel = "MODE",
      description = "Counts Z from ground level under primary, down, up or upav.")
  private Probe.@Nullable Mode on;

  public PlaceCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (on == Probe.Mode.NEAR) {
      throw new ParameterException(
          spec.commandLine(),
          "--on takes primary, down, up or upav: near needs an altitude to start from");
    }
    Placement placement = placement();
    AtomicLong id = new AtomicLong();
    try (World open = World.open(world)) {
      open.edit(edit -> id.set(edit.place(placement.at(at.x(), at.y(), altitude(edit)))));
    }
    streams.line(id.toString());
    return ExitCode.OK;
  }

  private Placement placement() throws IOException {
    Placement placement =
        Placement.of(MeshFiles.read(file, MeshOptions.defaults().withUp(up).withInvert(invert)));
    try {
      return placement
          .at(at.x(), at.y(), at.z())
          .withTurn(turn)
          .withScale(scale)
          .withCollision(collision)
          .withName(file.getFileName().toString());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  private double altitude(Edit edit) {
    if (on == null) {
      return at.z();
    }
    float ground = edit.ground(edit.defaultProbe().withMode(on), at.x(), at.y());
    if (Float.isNaN(ground)) {
      throw new IllegalArgumentException(
          "there is no ground at %s: leave out --on to make Z an altitude"
              .formatted(Numbers.point(at.x(), at.y())));
    }
    return ground + at.z();
  }
}
