package dev.talus.internal.brush;

import java.util.OptionalDouble;

/**
 * A brush as a stroke sees it.
 *
 * @param falloff if empty, circles fade from their centre and boxes do not fade
 */
public record StrokeSettings(Tool tool, double strength, OptionalDouble falloff, Limits limits) {}
