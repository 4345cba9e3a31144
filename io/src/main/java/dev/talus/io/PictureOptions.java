package dev.talus.io;

import dev.talus.Probe;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Pictures#render} draws. Immutable. Methods throw {@link IllegalArgumentException} for
 * a number that is not finite or is out of its range.
 */
public final class PictureOptions {
  private static final int MIN_SIZE = 16;
  private static final int MAX_SIZE = 8192;

  // Assigned only on a fresh copy, before anyone else sees it.
  private @Nullable BoundingBox box;
  private int size = 1024;
  private OptionalDouble water = OptionalDouble.empty();
  private boolean pageGrid;
  private OptionalLong changesSince = OptionalLong.empty();
  private Probe probe = Probe.primary();
  private double altitude;
  boolean overwrite;
  Progress progress = Progress.NONE;

  private PictureOptions() {}

  /**
   * The whole grid, or the edited patches and the town of an Active Worlds grid, 1,024 pixels long,
   * into a new or empty file. There is water if the world's property {@code water} gives its level
   * in metres.
   */
  public static PictureOptions defaults() {
    return new PictureOptions();
  }

  /** Only the part of the grid between two opposite corners, in metres. */
  public PictureOptions withBox(double x0, double y0, double x1, double y1) {
    BoundingBox box = new BoundingBox(finite(x0), finite(y0), finite(x1), finite(y1));
    return with(next -> next.box = box);
  }

  /** Pixels along the map's longer side, from 16 to 8,192. The frame and the legend are extra. */
  public PictureOptions withSize(int pixels) {
    if (pixels < MIN_SIZE || pixels > MAX_SIZE) {
      throw new IllegalArgumentException(
          "a picture's size is " + MIN_SIZE + " to " + MAX_SIZE + " pixels, not " + pixels);
    }
    return with(next -> next.size = pixels);
  }

  /** Water over all ground that is lower than a level in metres, whatever the world says. */
  public PictureOptions withWater(double level) {
    return with(next -> next.water = OptionalDouble.of(finite(level)));
  }

  /** No water, whatever the world says. */
  public PictureOptions withoutWater() {
    return with(next -> next.water = OptionalDouble.of(Double.NaN));
  }

  /** Whether the borders of the pages are drawn. They are left out where under 4 pixels apart. */
  public PictureOptions withPageGrid(boolean pageGrid) {
    return with(next -> next.pageGrid = pageGrid);
  }

  /** Marks the patches that edits have changed after a revision of this world, 0 or more. */
  public PictureOptions withChangesSince(long revision) {
    if (revision < 0) {
      throw new IllegalArgumentException("a revision is 0 or more, not " + revision);
    }
    return with(next -> next.changesSince = OptionalLong.of(revision));
  }

  /**
   * Shows a probe's ground level wherever it is not the terrain, and the town only in outline.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs an altitude
   */
  public PictureOptions withProbe(Probe probe) {
    if (probe.mode() == Probe.Mode.NEAR) {
      throw new IllegalArgumentException("the mode near needs an altitude to look from");
    }
    return withProbe(probe, 0);
  }

  /** The same from an altitude in metres, which only {@link Probe.Mode#NEAR} looks at. */
  public PictureOptions withProbe(Probe probe, double z) {
    return with(
        next -> {
          next.probe = Objects.requireNonNull(probe);
          next.altitude = finite(z);
        });
  }

  /** Whether a file that exists and is not empty may be replaced. */
  public PictureOptions withOverwrite(boolean overwrite) {
    return with(next -> next.overwrite = overwrite);
  }

  /** Reports the rows of the map as they are drawn. */
  public PictureOptions withProgress(Progress progress) {
    return with(next -> next.progress = Objects.requireNonNull(progress));
  }

  /** The part to draw, or empty for the default. */
  public Optional<BoundingBox> box() {
    return Optional.ofNullable(box);
  }

  /** Pixels along the map's longer side. */
  public int size() {
    return size;
  }

  /** The water level in metres: empty for the world's own, and NaN for no water. */
  public OptionalDouble water() {
    return water;
  }

  /** Whether the borders of the pages are drawn. */
  public boolean pageGrid() {
    return pageGrid;
  }

  /** The revision after which changes are marked, or empty to mark none. */
  public OptionalLong changesSince() {
    return changesSince;
  }

  /** The probe whose ground level is shown. */
  public Probe probe() {
    return probe;
  }

  /** The altitude in metres that the probe looks from. */
  public double altitude() {
    return altitude;
  }

  private PictureOptions with(Consumer<PictureOptions> change) {
    PictureOptions next = new PictureOptions();
    next.box = box;
    next.size = size;
    next.water = water;
    next.pageGrid = pageGrid;
    next.changesSince = changesSince;
    next.probe = probe;
    next.altitude = altitude;
    next.overwrite = overwrite;
    next.progress = progress;
    change.accept(next);
    return next;
  }

  private static double finite(double metres) {
    if (!Float.isFinite((float) metres)) {
      throw new IllegalArgumentException("a picture cannot be drawn at " + metres + " m");
    }
    return metres;
  }
}
