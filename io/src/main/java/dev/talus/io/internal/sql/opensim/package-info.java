/** OpenSimulator's own tables, which hold a region as one blob. */
@NullMarked
package dev.talus.io.internal.sql.opensim;

import org.jspecify.annotations.NullMarked;
