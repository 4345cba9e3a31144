package dev.talus.bench;

import com.jme3.math.Vector2f;
import com.jme3.terrain.geomipmap.TerrainQuad;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** jMonkeyEngine's height query on the same terrain and points, with its argument reused. */
public class JMonkey extends SceneBenchmark {
  private static final int SIZE = 1025;
  private static final int PATCH_SIZE = 65;

  private static final TerrainQuad TERRAIN = terrain();

  private final Vector2f position = new Vector2f();

  private static TerrainQuad terrain() {
    TerrainQuad terrain =
        new TerrainQuad("scene", PATCH_SIZE, SIZE, Scene.of(SIZE).heights.clone());
    // It centres the terrain on its translation.
    terrain.setLocalTranslation(512, 0, 512);
    terrain.updateGeometricState();
    return terrain;
  }

  @Setup
  public void open() {
    load(SIZE);
    scene.requireAgreement("jMonkeyEngine", getHeight(), this::hasAntiFold);
  }

  /** jMonkeyEngine folds the first and the last cell of each of its patches the other way. */
  private boolean hasAntiFold(int point) {
    int cells = PATCH_SIZE - 1;
    int i = (int) scene.xs[point] % cells;
    int j = (int) scene.ys[point] % cells;
    return i != j || (i != 0 && i != cells - 1);
  }

  @Benchmark
  public float[] getHeight() {
    for (int k = 0; k < Scene.POINTS; k++) {
      out[k] = TERRAIN.getHeight(position.set(scene.xs[k], scene.ys[k]));
    }
    return out;
  }
}
