package dev.talus.cli.command;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import dev.talus.Placement;
import dev.talus.cli.console.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A placement as {@code info} lists it. The components are the keys of its JSON.
 *
 * @param turn null if it has a rotation instead
 * @param scale null if the scales differ, or mirror it
 */
record ListedPlacement(
    long id,
    String name,
    List<Double> at,
    @Nullable Double turn,
    @Nullable Double scale,
    String collision,
    int triangles,
    List<Double> rotation,
    List<Double> scales,
    long layers) {
  static ListedPlacement of(Map.Entry<Long, Placement> entry) {
    Placement placement = entry.getValue();
    boolean alike =
        Arrays.stream(placement.scales()).allMatch(s -> s > 0 && s == placement.scale());
    return new ListedPlacement(
        entry.getKey(),
        placement.name(),
        List.of(placement.x(), placement.y(), placement.z()),
        placement.hasRotation() ? null : placement.turn(),
        alike ? placement.scale() : null,
        placement.collision().name().toLowerCase(Locale.ROOT),
        placement.mesh().triangleCount(),
        Arrays.stream(placement.rotation()).boxed().toList(),
        Arrays.stream(placement.scales()).boxed().toList(),
        Integer.toUnsignedLong(placement.layers()));
  }

  String line(Gson gson) {
    // As JSON, a name cannot hold a line end or an escape code.
    return "  %-10s%s at %s; %s; scale %s; %s; %s triangles%s"
        .formatted(
            id,
            gson.toJson(name),
            text(at),
            turn == null ? "rotation " + text(rotation) : "turn " + Numbers.text(turn),
            scale == null ? text(scales) : Numbers.text(scale),
            collision,
            triangles,
            layers == 1 ? "" : "; layers " + layers);
  }

  private static String text(List<Double> numbers) {
    return numbers.stream().map(Numbers::text).collect(joining(", "));
  }
}
