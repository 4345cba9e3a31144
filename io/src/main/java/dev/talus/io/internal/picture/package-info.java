/** Draws a world from above. It uses no font, display or graphics pipeline of the system. */
@NullMarked
package dev.talus.io.internal.picture;

import org.jspecify.annotations.NullMarked;
