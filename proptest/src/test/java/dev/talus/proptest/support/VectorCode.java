package dev.talus.proptest.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.World;

/** Keeps a test of the vector kernels from passing on their scalar twins. */
public final class VectorCode {
  private VectorCode() {}

  /** Warms the vector kernels up, and fails if Talus fell back to scalar code. */
  public static void require() {
    World.warmUp();
    assertThat(World.kernel()).startsWith("vector-");
  }
}
