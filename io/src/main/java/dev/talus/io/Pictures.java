package dev.talus.io;

import dev.talus.Snapshot;
import dev.talus.io.internal.file.WholeFile;
import dev.talus.io.internal.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Draws worlds as maps. That needs no display and no fonts, and its memory depends on the size of
 * the picture and not of the terrain.
 */
public final class Pictures {
  private Pictures() {}

  /**
   * Writes a north-up shaded relief with height colours, water, holes and the town, beside a scale
   * bar and a legend. The file's name ends in {@code .png}, and it appears whole or not at all.
   *
   * @throws IOException naming the cause, if the file cannot be written or there is nothing to draw
   * @throws IllegalArgumentException if the options name a revision later than the snapshot's
   */
  public static Transfer render(Snapshot snapshot, Path file, PictureOptions options)
      throws IOException {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw new IOException(file + ": the name of a picture must end in .png");
    }
    List<String> notes = new ArrayList<>();
    Picture picture = new Picture(snapshot, options, notes);
    WholeFile.write(file, 0, options.overwrite, out -> picture.writePng(out, options.progress));
    return new Transfer(notes);
  }
}
