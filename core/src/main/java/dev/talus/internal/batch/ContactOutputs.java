package dev.talus.internal.batch;

import dev.talus.Rays;
import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of contacts, and what its shapes see. */
public final class ContactOutputs {
  /** The places in the arrays of hits for each shape. */
  public final int most;

  public final int[] counts;

  /** The depths go where the distances would. */
  public final HitOutputs hits;

  public final Rays.Target target;
  public final int layers;
  public final long @Nullable [] ignored;

  public ContactOutputs(
      int most,
      int[] counts,
      HitOutputs hits,
      Rays.Target target,
      int layers,
      long @Nullable [] ignored) {
    this.most = most;
    this.counts = counts;
    this.hits = hits;
    this.target = target;
    this.layers = layers;
    this.ignored = ignored;
  }

  /** How many shapes every array has room for. */
  public int length() {
    int length = Math.min(counts.length, hits.length() / most);
    return ignored == null ? length : Math.min(length, ignored.length);
  }
}
