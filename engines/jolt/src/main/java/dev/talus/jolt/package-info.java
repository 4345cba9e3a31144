/** Keeps a Jolt physics system in step with a world. */
@NullMarked
package dev.talus.jolt;

import org.jspecify.annotations.NullMarked;
