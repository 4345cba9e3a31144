package dev.talus.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.talus.Brush;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes, edits and reads worlds for the browser tests. Each line of its input is a command, a world
 * in the working folder and the command's values, and gets one line in reply.
 */
public final class OtherProcess {
  private OtherProcess() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      List<String> words = List.of(line.split(" ", -1));
      Path folder = Path.of(words.get(1));
      if (words.getFirst().equals("create")) {
        TestWorlds.create(words.get(2), folder).close();
        System.out.println("null");
      } else {
        double[] values = words.stream().skip(2).mapToDouble(Double::parseDouble).toArray();
        try (World world = World.open(folder)) {
          System.out.println(new Gson().toJson(run(world, words.getFirst(), values)));
        }
      }
    }
  }

  private static Object run(World world, String command, double[] v) {
    return switch (command) {
      case "raise" -> world.publish(edit -> edit.brushCircle(Brush.raise(v[3]), v[0], v[1], v[2]));
      case "paint" ->
          world.publish(edit -> edit.brushCircle(Brush.paint((int) v[3]), v[0], v[1], v[2]));
      case "place" ->
          world.edit(
              edit -> edit.place(Placement.of(Mesh.box(v[3], v[3], v[3])).at(v[0], v[1], v[2])));
      case "remove" -> world.edit(edit -> edit.remove((long) v[0]));
      default -> read(world, command, v);
    };
  }

  private static Object read(World world, String command, double[] v) {
    try (Snapshot now = world.snapshot()) {
      return switch (command) {
        case "height" -> String.valueOf(now.height(v[0], v[1]));
        case "material" -> now.material(v[0], v[1]);
        case "pose" ->
            now.placement((long) v[0])
                .map(p -> List.of(p.x(), p.y(), p.z(), p.turn()))
                .orElse(List.of());
        default -> throw new IllegalArgumentException(command);
      };
    }
  }
}
