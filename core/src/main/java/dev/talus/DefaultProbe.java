package dev.talus;

import java.util.Map;

/** Keeps a world's default probe among its text properties. */
final class DefaultProbe {
  private static final String MODE = "probe.mode";
  private static final String WIDTH = "probe.width";
  private static final String HEADROOM = "probe.headroom";
  private static final String SPREAD = "probe.spread";
  private static final String STEP = "probe.step";
  private static final String HEIGHT_MAXIMUM = "probe.heightMaximum";

  private static final String LAYERS = "probe.layers";

  private DefaultProbe() {}

  static void write(Probe probe, Edit edit) {
    edit.setProperty(MODE, probe.mode().name());
    edit.setProperty(WIDTH, Double.toString(probe.width()));
    edit.setProperty(HEADROOM, Double.toString(probe.headroom()));
    edit.setProperty(SPREAD, Double.toString(probe.spread()));
    edit.setProperty(STEP, Double.toString(probe.step()));
    edit.setProperty(HEIGHT_MAXIMUM, Double.toString(probe.heightMaximum()));
    if (probe.layers() == Probe.primary().layers()) {
      edit.removeProperty(LAYERS);
    } else {
      edit.setProperty(LAYERS, Integer.toString(probe.layers()));
    }
  }

  static Probe read(Map<String, String> properties) {
    Probe standard = Probe.primary();
    return standard
        .withMode(Probe.Mode.named(properties.getOrDefault(MODE, standard.mode().name())))
        .withWidth(number(properties, WIDTH, standard.width()))
        .withHeadroom(number(properties, HEADROOM, standard.headroom()))
        .withSpread(number(properties, SPREAD, standard.spread()))
        .withStep(number(properties, STEP, standard.step()))
        .withHeightMaximum(number(properties, HEIGHT_MAXIMUM, standard.heightMaximum()))
        .withLayers((int) number(properties, LAYERS, standard.layers()));
  }

  private static double number(Map<String, String> properties, String name, double standard) {
    String text = properties.get(name);
    return text == null ? standard : Double.parseDouble(text);
  }
}
