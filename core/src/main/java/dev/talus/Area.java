package dev.talus;

/**
 * A rectangle of samples, by index.
 *
 * @param i the least index along x
 * @param j the least index along y
 * @param columns how many samples along x
 * @param rows how many samples along y
 */
public record Area(int i, int j, int columns, int rows) {}
