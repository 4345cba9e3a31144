/** Shows a world in jMonkeyEngine. */
@NullMarked
package dev.talus.jme;

import org.jspecify.annotations.NullMarked;
