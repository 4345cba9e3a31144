/** Rasters that GDAL turns into a TIFF first. */
@NullMarked
package dev.talus.io.internal.terrain.gdal;

import org.jspecify.annotations.NullMarked;
