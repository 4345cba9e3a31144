package dev.talus.internal.brush;

/** What a brush does. Lengths are metres. */
public sealed interface Tool {
  /** Moves samples up or down. */
  sealed interface OnSamples extends Tool {}

  record Shift(double metres) implements OnSamples {}

  record Flatten(double height) implements OnSamples {}

  record FlattenToMean() implements OnSamples {}

  record Set(double height) implements OnSamples {}

  record Smooth(int reach) implements OnSamples {}

  record Roughen(double amplitude, double wavelength, long seed) implements OnSamples {}

  record Revert(Heights source) implements OnSamples {}

  record Hole(boolean open) implements Tool {}

  record Paint(int material) implements Tool {}
}
