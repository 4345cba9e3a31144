package dev.talus.internal.kernel;

/** Moves rays over the terrain's height bounds. */
public interface RayKernels {
  /** Takes one step with the first rays of a packet. The lanes after them are spoilt. */
  void step(RayPacket packet, int count);
}
