/** Height maps in PNG and BMP files. */
@NullMarked
package dev.talus.io.internal.terrain.image;

import org.jspecify.annotations.NullMarked;
