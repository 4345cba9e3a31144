package dev.talus.io;

import dev.talus.Edit;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.World;
import dev.talus.io.internal.scene.ScenePlan;
import dev.talus.io.internal.scene.SceneReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A file in the XML scene language of the Shattered World MUD client, with its meshes. Immutable.
 */
public final class Scene {
  /**
   * Where a {@code POSITION} came to rest.
   *
   * @param name the position's name, or else its object's
   * @param x metres east
   * @param y metres north
   * @param z metres above ground level, as the file has it
   * @param altitude ground level plus z; NaN where an object without meshes has no ground
   * @param placements the ids of the meshes that were placed there
   */
  public record Position(
      String name, double x, double y, double z, double altitude, List<Long> placements) {
    /** Copies the list. */
    public Position {
      placements = List.copyOf(placements);
    }
  }

  private final ScenePlan plan;

  private Scene(ScenePlan plan) {
    this.plan = plan;
  }

  /**
   * Reads a scene and the meshes that it places. No DTD or external entity is ever opened.
   *
   * @throws IOException naming the file and the line that is wrong
   */
  public static Scene read(Path file) throws IOException {
    return new Scene(SceneReader.read(file));
  }

  /** What was left out, a line each, worded for people and not for parsing. */
  public List<String> notes() {
    return plan.notes();
  }

  /**
   * Stores the scene's probe lengths and places its meshes, as one revision. Positions are taken in
   * the file's order, so each can stand on those before it.
   *
   * @throws IOException if a mesh has no ground under it or cannot be placed; the world is
   *     unchanged
   */
  public List<Position> placeIn(World world) throws IOException {
    List<Position> positions = new ArrayList<>();
    world.edit(
        edit -> {
          Probe probe = plan.lengths().apply(edit.defaultProbe());
          if (!probe.equals(edit.defaultProbe())) {
            edit.setDefaultProbe(probe);
          }
          for (ScenePlan.PlannedPosition position : plan.planned()) {
            try {
              positions.add(place(position, probe, edit));
            } catch (IllegalArgumentException e) {
              throw new IOException(position.where() + ": " + e.getMessage(), e);
            }
          }
        });
    return List.copyOf(positions);
  }

  private static Position place(ScenePlan.PlannedPosition position, Probe lengths, Edit edit) {
    Probe.Mode mode = position.mode();
    double altitude =
        position.z()
            + (mode == null ? 0 : edit.ground(lengths.withMode(mode), position.x(), position.y()));
    if (Double.isNaN(altitude) && !position.meshes().isEmpty()) {
      throw new IllegalArgumentException(
          "there is no ground at this position: move it, or make z an altitude with heightcalculation=\"none\"");
    }
    List<Long> ids = new ArrayList<>();
    for (Placement mesh : position.meshes()) {
      ids.add(edit.place(mesh.at(position.x(), position.y(), altitude).withTurn(position.turn())));
    }
    return new Position(position.name(), position.x(), position.y(), position.z(), altitude, ids);
  }
}
