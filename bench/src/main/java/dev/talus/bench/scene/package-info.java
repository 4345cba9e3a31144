/** The terrain, towns, points and rays that Talus and its peers are given alike. */
@NullMarked
package dev.talus.bench.scene;

import org.jspecify.annotations.NullMarked;
