/**
 * The only classes that name Chronicle's. {@code ChronicleLoader} defines them beside its private
 * copy of Chronicle, so no other class of Talus may name them.
 */
@NullMarked
package dev.talus.internal.store.map.chronicle;

import org.jspecify.annotations.NullMarked;
