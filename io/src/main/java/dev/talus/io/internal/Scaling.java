package dev.talus.io.internal;

/** Turns a file's heights into metres. */
public record Scaling(double scale, double offset) {
  public static final Scaling NONE = new Scaling(1, 0);

  public Scaling {
    if (!Double.isFinite(scale) || !Double.isFinite(offset)) {
      throw new IllegalArgumentException("the scale and the offset must be finite");
    }
  }

  public float apply(float height) {
    // Adding an offset of zero would turn -0.0 into 0.0.
    return (float) (offset == 0 ? height * scale : height * scale + offset);
  }
}
