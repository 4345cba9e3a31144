package dev.talus.viewer.internal.edit;

import dev.talus.Edit;
import dev.talus.Placement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A placement that was moved, turned or removed.
 *
 * @param after null if it was removed
 */
record PlacementStep(String label, long id, Placement before, @Nullable Placement after)
    implements Step {
  private static final int BYTES_A_TRIANGLE = 40;

  @Override
  public long bytes() {
    return (long) BYTES_A_TRIANGLE * before.mesh().triangleCount();
  }

  @Override
  public boolean apply(Edit edit, boolean undo) {
    if (!Objects.equals(edit.placement(id).orElse(null), undo ? after : before)) {
      return false;
    }
    Placement wanted = undo ? before : after;
    if (wanted == null) {
      edit.remove(id);
    } else {
      edit.put(id, wanted);
    }
    return true;
  }
}
