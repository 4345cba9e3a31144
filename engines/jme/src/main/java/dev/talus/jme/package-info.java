/**
 * Shows a world in jMonkeyEngine with a {@link dev.talus.jme.WorldNode}, and gives its physics
 * {@link dev.talus.jme.CollisionMeshes}.
 */
@NullMarked
package dev.talus.jme;

import org.jspecify.annotations.NullMarked;
