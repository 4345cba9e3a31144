/** A mesh on its way into or out of a file of any format. */
@NullMarked
package dev.talus.io.internal.mesh.model;

import org.jspecify.annotations.NullMarked;
