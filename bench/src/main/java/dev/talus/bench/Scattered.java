package dev.talus.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One large batch of scattered heights, beside the hand-written loop. */
public class Scattered extends SceneBenchmark {
  @Param({"256", "1025"})
  int size;

  @Setup
  public void open() {
    load(size);
    scene.requireAgreement("the float batch", talusFloat());
    scene.requireAgreement("the double batch", talusDouble());
    scene.requireAgreement("the float loop", loopFloat());
    scene.requireAgreement("the double loop", loopDouble());
  }

  @Benchmark
  public float[] talusFloat() {
    scene.snapshot.heights(scene.xs, scene.ys, out);
    return out;
  }

  @Benchmark
  public float[] talusDouble() {
    scene.snapshot.heights(scene.wideXs, scene.wideYs, out);
    return out;
  }

  @Benchmark
  public float[] loopFloat() {
    HandLoop.heights(scene.heights, size, scene.xs, scene.ys, out);
    return out;
  }

  @Benchmark
  public float[] loopDouble() {
    HandLoop.heights(scene.heights, size, scene.wideXs, scene.wideYs, out);
    return out;
  }
}
