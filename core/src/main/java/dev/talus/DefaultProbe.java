package dev.talus;

import java.util.Map;
import java.util.function.BiConsumer;

/** Keeps a world's default probe among its text properties. */
final class DefaultProbe {
  private static final String MODE = "probe.mode";
  private static final String WIDTH = "probe.width";
  private static final String HEADROOM = "probe.headroom";
  private static final String SPREAD = "probe.spread";
  private static final String STEP = "probe.step";
  private static final String HEIGHT_MAXIMUM = "probe.heightMaximum";

  private DefaultProbe() {}

  static void write(Probe probe, BiConsumer<String, String> properties) {
    properties.accept(MODE, probe.mode().name());
    properties.accept(WIDTH, Double.toString(probe.width()));
    properties.accept(HEADROOM, Double.toString(probe.headroom()));
    properties.accept(SPREAD, Double.toString(probe.spread()));
    properties.accept(STEP, Double.toString(probe.step()));
    properties.accept(HEIGHT_MAXIMUM, Double.toString(probe.heightMaximum()));
  }

  static Probe read(Map<String, String> properties) {
    Probe standard = Probe.primary();
    return standard
        .withMode(Probe.Mode.named(properties.getOrDefault(MODE, standard.mode().name())))
        .withWidth(number(properties, WIDTH, standard.width()))
        .withHeadroom(number(properties, HEADROOM, standard.headroom()))
        .withSpread(number(properties, SPREAD, standard.spread()))
        .withStep(number(properties, STEP, standard.step()))
        .withHeightMaximum(number(properties, HEIGHT_MAXIMUM, standard.heightMaximum()));
  }

  private static double number(Map<String, String> properties, String name, double standard) {
    String text = properties.get(name);
    return text == null ? standard : Double.parseDouble(text);
  }
}
