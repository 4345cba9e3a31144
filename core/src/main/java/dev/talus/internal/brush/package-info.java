/**
 * Brush strokes, worked a page at a time so that they may be larger than the heap. The arithmetic
 * is add, subtract, multiply, divide and square root, which give the same bits on every machine.
 */
@NullMarked
package dev.talus.internal.brush;

import org.jspecify.annotations.NullMarked;
