package dev.talus.jolt;

import com.github.stephengold.joltjni.BodyCreationSettings;
import dev.talus.Placement;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** How a {@link JoltWorld} turns a world into bodies. Immutable. */
public final class JoltOptions {
  private static final JoltOptions DEFAULTS =
      new JoltOptions(new Origin(0, 0, 0), 0.01, -1, _ -> {}, (_, _) -> {});

  final Origin origin;
  final double tolerance;
  final int layers;
  final Consumer<BodyCreationSettings> terrainSettings;
  final BiConsumer<Placement, BodyCreationSettings> placementSettings;

  private JoltOptions(
      Origin origin,
      double tolerance,
      int layers,
      Consumer<BodyCreationSettings> terrainSettings,
      BiConsumer<Placement, BodyCreationSettings> placementSettings) {
    this.origin = origin;
    this.tolerance = tolerance;
    this.layers = layers;
    this.terrainSettings = terrainSettings;
    this.placementSettings = placementSettings;
  }

  /** No offset, a tolerance of 1 cm, all layers, and Jolt's own settings for each body. */
  public static JoltOptions defaults() {
    return DEFAULTS;
  }

  /**
   * These options with Jolt's (0, 0, 0) at a position and altitude of the world, in metres.
   *
   * @throws IllegalArgumentException if a coordinate is not finite
   */
  public JoltOptions withOrigin(double x, double y, double z) {
    return new JoltOptions(
        new Origin(x, y, z), tolerance, layers, terrainSettings, placementSettings);
  }

  /**
   * These options with the metres by which Jolt's quantised heights may differ from Talus's. A tile
   * that is too rough for that becomes a mesh, which takes longer to build and more memory.
   *
   * @throws IllegalArgumentException if it is negative or NaN
   */
  public JoltOptions withTolerance(double metres) {
    if (!(metres >= 0)) {
      throw new IllegalArgumentException("a tolerance must be 0 or more, not " + metres);
    }
    return new JoltOptions(origin, metres, layers, terrainSettings, placementSettings);
  }

  /**
   * These options with bodies only for what shares a bit with a mask of Talus's {@link
   * Placement#withLayers layers}. The terrain is on 1.
   */
  public JoltOptions withLayers(int mask) {
    return new JoltOptions(origin, tolerance, mask, terrainSettings, placementSettings);
  }

  /**
   * These options with a step before each tile's body is made, to set such things as its friction
   * or its object layer. It must leave the shape, the pose and the motion type alone.
   */
  public JoltOptions withTerrainSettings(Consumer<BodyCreationSettings> step) {
    return new JoltOptions(
        origin, tolerance, layers, Objects.requireNonNull(step), placementSettings);
  }

  /**
   * Likewise for each placement's body. It runs again when the placement changes in anything but
   * its position and rotation.
   */
  public JoltOptions withPlacementSettings(BiConsumer<Placement, BodyCreationSettings> step) {
    return new JoltOptions(
        origin, tolerance, layers, terrainSettings, Objects.requireNonNull(step));
  }
}
