package dev.talus.io.internal.picture;

/** The palette, as 0xRRGGBB. */
final class Colours {
  static final int PAPER = 0xf8f6f1;
  static final int INK = 0x2b3138;
  static final int FAINT_INK = 0x69717a;
  static final int HOLE = 0x14121a;
  static final int NO_DATA = 0xcfc4e8;
  static final int TOWN = 0xd2573b;
  static final int WALL = 0x6b2a1e;
  static final int SAND = 0xeee0b2;
  static final int FOAM = 0xf2fbf8;
  static final int CHANGED = 0xf01fb4;

  /** Evenly spaced colours, from the least value to the greatest. */
  static final class Ramp {
    private final int[] stops;

    private Ramp(int... stops) {
      this.stops = stops;
    }

    int at(double share) {
      double place = Math.clamp(share, 0, 1) * (stops.length - 1);
      int lower = Math.min((int) place, stops.length - 2);
      return mix(stops[lower], stops[lower + 1], place - lower);
    }
  }

  static final Ramp LAND =
      new Ramp(
          0x6f9f68, 0x84aa6c, 0x9fb576, 0xbbbe84, 0xc9b98b, 0xb9a283, 0xb2a59b, 0xdcd8d4, 0xffffff);
  static final Ramp WATER = new Ramp(0x9fe0d6, 0x55b8cc, 0x3590ba, 0x2873a6, 0x205d92, 0x1b4c7e);
  static final Ramp PROBE = new Ramp(0xffe14d, 0xff9a3c, 0xe8496c, 0x9c2aa0, 0x4a1a96);

  private Colours() {}

  static int mix(int from, int to, double share) {
    int colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int start = from >> shift & 0xff;
      colour |= (int) (start + ((to >> shift & 0xff) - start) * share + 0.5) << shift;
    }
    return colour;
  }

  /** A colour in some light, where 1 is that of level ground. Shade is cool and sunlight warm. */
  static int lit(int colour, double light) {
    double gain = light - 1;
    boolean sunny = gain > 0;
    return channel(colour, 16, 1 + gain)
        | channel(colour, 8, 1 + gain * (sunny ? 0.9 : 0.92))
        | channel(colour, 0, 1 + gain * (sunny ? 0.75 : 0.72));
  }

  private static int channel(int colour, int shift, double factor) {
    return Math.min(0xff, (int) ((colour >> shift & 0xff) * factor + 0.5)) << shift;
  }
}
