/**
 * Height, normal and material queries, as vector kernels and as their scalar twin. Both return the
 * same bits, so they use only add, subtract, multiply, divide, square root and compare, in the same
 * order, and no FMA.
 */
@NullMarked
package dev.talus.internal.kernel;

import org.jspecify.annotations.NullMarked;
