/** The bytes of placements and meshes, and the tables that hold a region's town. */
@NullMarked
package dev.talus.io.internal.sql.town;

import org.jspecify.annotations.NullMarked;
