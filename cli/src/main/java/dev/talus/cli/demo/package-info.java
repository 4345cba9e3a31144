/** The island and the town that {@code talus demo} builds. */
@NullMarked
package dev.talus.cli.demo;

import org.jspecify.annotations.NullMarked;
