package dev.talus.bench.peer;

import com.jme3.math.Vector2f;
import com.jme3.terrain.geomipmap.TerrainQuad;
import dev.talus.bench.scene.Heightfield;

/** jMonkeyEngine's height query on the standard terrain and points, with its argument reused. */
public final class JMonkeyTerrain {
  private static final int PATCH_SIZE = 65;

  private final Heightfield field = Heightfield.standard();
  private final TerrainQuad terrain =
      new TerrainQuad("terrain", PATCH_SIZE, field.size, field.heights.clone());
  private final Vector2f position = new Vector2f();

  public JMonkeyTerrain() {
    // It centres the terrain on its translation.
    terrain.setLocalTranslation(field.extent() / 2, 0, field.extent() / 2);
    terrain.updateGeometricState();
    float[] out = new float[Heightfield.POINTS];
    heights(out);
    field.requireAgreement("jMonkeyEngine", out, this::hasAntiFold);
  }

  /** jMonkeyEngine folds the first and the last cell of each of its patches the other way. */
  private boolean hasAntiFold(int point) {
    int cells = PATCH_SIZE - 1;
    int i = (int) field.xs[point] % cells;
    int j = (int) field.ys[point] % cells;
    return i != j || (i != 0 && i != cells - 1);
  }

  public void heights(float[] out) {
    for (int k = 0; k < Heightfield.POINTS; k++) {
      out[k] = terrain.getHeight(position.set(field.xs[k], field.ys[k]));
    }
  }
}
