/** Runs GDAL's programs, where they are installed. */
@NullMarked
package dev.talus.io.internal.gdal;

import org.jspecify.annotations.NullMarked;
