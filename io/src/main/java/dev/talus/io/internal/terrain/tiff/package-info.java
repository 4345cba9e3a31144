/** TIFF and GeoTIFF files. */
@NullMarked
package dev.talus.io.internal.terrain.tiff;

import org.jspecify.annotations.NullMarked;
