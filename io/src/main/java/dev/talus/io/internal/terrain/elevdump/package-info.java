/** Active Worlds elevdumps. */
@NullMarked
package dev.talus.io.internal.terrain.elevdump;

import org.jspecify.annotations.NullMarked;
