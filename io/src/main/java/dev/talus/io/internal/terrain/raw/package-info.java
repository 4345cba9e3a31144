/** Formats that are a plain run of samples: r32, r16, Linden raw, Terragen and SRTM. */
@NullMarked
package dev.talus.io.internal.terrain.raw;

import org.jspecify.annotations.NullMarked;
