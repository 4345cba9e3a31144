package dev.talus.io.internal.scene;

import dev.talus.Placement;
import dev.talus.Probe;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A scene that has been read and checked, and needs only a world.
 *
 * @param lengths gives a probe the lengths that the scene states
 */
public record ScenePlan(
    Function<Probe, Probe> lengths, List<PlannedPosition> planned, List<String> notes) {
  /**
   * One position.
   *
   * @param where the file and line, for messages
   * @param turn degrees anticlockwise
   * @param mode null if z is an altitude
   */
  public record PlannedPosition(
      String where,
      String name,
      double x,
      double y,
      double z,
      double turn,
      Probe.@Nullable Mode mode,
      List<Placement> meshes) {}
}
