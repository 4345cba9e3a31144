/** OpenSimulator's region archives. */
@NullMarked
package dev.talus.io.internal.terrain.opensim;

import org.jspecify.annotations.NullMarked;
