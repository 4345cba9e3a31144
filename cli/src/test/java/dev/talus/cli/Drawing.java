package dev.talus.cli;

import static dev.talus.cli.Run.talus;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** A picture that has been read back, and the map inside its frame. */
record Drawing(BufferedImage sheet, BufferedImage map) {
  private static final int FRAME = 0xff2b3138;

  static Drawing of(Path world, String options) throws IOException {
    Path file = world.resolveSibling("drawing.png");
    Stream<Object> command = Stream.of("render", world, file, "--overwrite");
    talus(Stream.concat(command, Stream.of(options.split(" ", -1))).toArray()).succeeded();
    return read(file);
  }

  static Drawing read(Path file) throws IOException {
    BufferedImage sheet = ImageIO.read(file.toFile());
    int corner = 0;
    while (sheet.getRGB(corner % sheet.getWidth(), corner / sheet.getWidth()) != FRAME) {
      corner++;
    }
    int left = corner % sheet.getWidth();
    int top = corner / sheet.getWidth();
    int width = 0;
    while (sheet.getRGB(left + width + 2, top) == FRAME) {
      width++;
    }
    int height = 0;
    while (sheet.getRGB(left + 1, top + height + 1) != FRAME) {
      height++;
    }
    return new Drawing(sheet, sheet.getSubimage(left + 1, top + 1, width, height));
  }

  /** The colour some pixels east and north of the map's south-west corner. */
  Color at(int east, int north) {
    return new Color(map.getRGB(east, map.getHeight() - 1 - north));
  }

  int brightness(int east, int north) {
    Color colour = at(east, north);
    return colour.getRed() + colour.getGreen() + colour.getBlue();
  }

  boolean isBlue(int east, int north) {
    return at(east, north).getBlue() > at(east, north).getRed() + 50;
  }

  boolean isRed(int east, int north) {
    return at(east, north).getRed() > at(east, north).getGreen() + 20;
  }
}
