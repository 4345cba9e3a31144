package dev.talus.io.internal.picture;

import dev.talus.Probe;
import dev.talus.io.internal.terrain.Extent;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What to draw. It is filled in once, by the options that then hold it unchanged. */
public final class PictureSpec {
  public @Nullable Extent box;
  public int size = 1024;

  /** Empty for the world's own level, and NaN for no water. */
  public OptionalDouble water = OptionalDouble.empty();

  public boolean pageGrid;
  public @Nullable Long changedSince;
  public Probe probe = Probe.primary();
  public double altitude;
  public boolean overwrite;

  public PictureSpec copy() {
    PictureSpec copy = new PictureSpec();
    copy.box = box;
    copy.size = size;
    copy.water = water;
    copy.pageGrid = pageGrid;
    copy.changedSince = changedSince;
    copy.probe = probe;
    copy.altitude = altitude;
    copy.overwrite = overwrite;
    return copy;
  }

  boolean showsProbe() {
    return probe.mode() != Probe.Mode.PRIMARY;
  }
}
