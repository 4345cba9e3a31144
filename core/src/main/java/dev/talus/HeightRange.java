package dev.talus;

/**
 * The lowest and highest of some samples, in metres. Both are NaN if none of them has data.
 *
 * @param min the lowest height
 * @param max the highest height
 */
public record HeightRange(float min, float max) {}
