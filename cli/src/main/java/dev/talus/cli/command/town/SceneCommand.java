package dev.talus.cli.command.town;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.talus.World;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import dev.talus.cli.table.Cells;
import dev.talus.io.Scene;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
    name = "scene",
    description = "Places the meshes of an XML scene and prints each position's altitude.")
public final class SceneCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(index = "1", paramLabel = "FILE", description = "The scene.")
  private Path file;

  public SceneCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    Scene scene = Scene.read(file);
    List<Scene.Position> positions;
    try (World open = World.open(world)) {
      positions = scene.placeIn(open);
    }
    scene.notes().forEach(streams::note);
    CsvWriter out = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(streams.out());
    out.writeRecord("name", "x", "y", "z", "altitude", "placements");
    for (Scene.Position position : positions) {
      out.writeRecord(
          Cells.inert(position.name()),
          Numbers.text(position.x()),
          Numbers.text(position.y()),
          Numbers.text(position.z()),
          // Ground level is a float, so more digits would be noise.
          Numbers.text((float) position.altitude()),
          position.placements().stream().map(String::valueOf).collect(joining(" ")));
    }
    out.flush();
    return ExitCode.OK;
  }
}
