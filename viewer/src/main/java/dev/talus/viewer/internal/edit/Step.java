package dev.talus.viewer.internal.edit;

import dev.talus.Edit;

/** One thing that the user did, which can be undone and redone. */
sealed interface Step permits TerrainStep, PlacementStep {
  /** Words that follow "Undo". */
  String label();

  /** Roughly the heap that it takes. */
  long bytes();

  /**
   * Undoes or redoes it. This runs under the write lock, so nobody can edit between its checks and
   * its writes.
   *
   * @return false if the world is not as this step left it; the edit must then be discarded
   */
  boolean apply(Edit edit, boolean undo);
}
