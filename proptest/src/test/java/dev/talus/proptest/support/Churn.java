package dev.talus.proptest.support;

import dev.talus.Edit;
import dev.talus.Mesh;
import dev.talus.Placement;

/** Placements that come and go. */
public final class Churn {
  /** How many removals a small town remembers. */
  public static final int REMEMBERED = 65_536;

  private static final Placement DEBRIS = Placement.of(Mesh.box(0.1, 0.1, 0.1));

  private Churn() {}

  public static void placeAndRemove(Edit edit, int count) {
    for (int n = 0; n < count; n++) {
      edit.remove(edit.place(DEBRIS));
    }
  }

  /** Makes a small town forget the removals of all earlier edits. */
  public static void forgetRemovals(Edit edit) {
    placeAndRemove(edit, REMEMBERED);
  }
}
