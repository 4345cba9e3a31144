package dev.talus.cli.command;

import dev.talus.Detail;
import dev.talus.Mesh;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import dev.talus.io.TerrainFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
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
    name = "mesh",
    description = "Writes the terrain as a glTF or OBJ mesh, within a vertical error.")
public final class MeshCommand implements Callable<Integer> {
  private static final double USUAL_GROWTH = 0.001;

  private final Streams streams;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "FILE", description = "Ends in .glb, .gltf or .obj.")
  private Path file;

  @Option(
      names = "--error",
      paramLabel = "M",
      description = "How far the mesh may be above or below the terrain. Default: 0, every cell.")
  private Double error = 0.0;

  @Option(
      names = "--box",
      paramLabel = "X0,Y0,X1,Y1",
      description = "Only the cells between two corners.")
  private Arguments.@Nullable Box box;

  @Option(names = "--page", paramLabel = "X,Y", description = "Only the page under a position.")
  private Arguments.@Nullable Point page;

  @Option(
      names = "--from",
      paramLabel = "X,Y",
      description = "A viewpoint, from which the error grows.")
  private Arguments.@Nullable Point from;

  @Option(
      names = "--distance",
      paramLabel = "M",
      description = "Only the pages this near to the viewpoint.")
  private @Nullable Double distance;

  @Option(
      names = "--growth",
      paramLabel = "G",
      description = "More error for each metre from the viewpoint. Default: " + USUAL_GROWTH + ".")
  private @Nullable Double growth;

  @Option(
      names = "--near",
      paramLabel = "M",
      description = "How far from the viewpoint the error starts to grow. Default: 0.")
  private @Nullable Double near;

  @Option(
      names = "--no-materials",
      description = "Lets triangles cross the borders between materials.")
  private boolean noMaterials;

  @Option(names = "--up", paramLabel = "y|z", description = "The file's upward axis. Default: y.")
  private MeshOptions.Up up = MeshOptions.Up.Y;

  @Option(names = "--overwrite", description = "Replaces FILE if it exists.")
  private boolean overwrite;

  public MeshCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Detail detail = detail();
    Mesh mesh;
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot()) {
      mesh = mesh(now, detail);
    }
    if (mesh.triangleCount() == 0) {
      throw new IOException("there is no ground in that part of " + world);
    }
    MeshFiles.write(mesh, file, MeshOptions.defaults().withUp(up).withOverwrite(overwrite));
    streams.note("wrote " + mesh.triangleCount() + " triangles");
    return ExitCode.OK;
  }

  private Detail detail() {
    if ((box != null && page != null) || ((box != null || page != null) && distance != null)) {
      throw usage("give only one of --box, --page and --distance");
    }
    if (from == null && (distance != null || growth != null || near != null)) {
      throw usage("--distance, --growth and --near need --from");
    }
    if (distance != null && distance < 0) {
      throw usage("--distance cannot be negative");
    }
    try {
      // Boxes and pages are laid side by side; the other meshes stand alone.
      Detail detail =
          Detail.within(error)
              .withMaterials(!noMaterials)
              .withExactOutline(box != null || page != null);
      return from == null
          ? detail
          : detail.withViewpoint(
              from.x(),
              from.y(),
              Objects.requireNonNullElse(near, 0.0),
              Objects.requireNonNullElse(growth, USUAL_GROWTH));
    } catch (IllegalArgumentException e) {
      throw usage(e.getMessage());
    }
  }

  private ParameterException usage(@Nullable String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private Mesh mesh(Snapshot now, Detail detail) throws IOException {
    if (box != null) {
      return now.mesh(box.x0(), box.y0(), box.x1(), box.y1(), detail);
    }
    if (page != null) {
      return now.meshAround(page.x(), page.y(), 0, detail);
    }
    if (from != null && distance != null) {
      return now.meshAround(from.x(), from.y(), distance, detail);
    }
    return now.mesh(TerrainFiles.defaultArea(now), detail);
  }
}
