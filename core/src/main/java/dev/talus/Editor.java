package dev.talus;

/**
 * The changes that make one revision.
 *
 * @param <X> the checked exception that it may throw, if any
 */
@FunctionalInterface
public interface Editor<X extends Exception> {
  /** Makes the changes. Throwing anything discards them all. */
  void apply(Edit edit) throws X;
}
