package dev.talus.io.internal.scene;

import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.io.internal.scene.ScenePlan.PlannedPosition;
import dev.talus.io.internal.scene.SceneXml.Element;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what the elements of a scene mean. */
public final class SceneReader {
  /**
   * In this order, so that collisiontrianglewidth wins: the client also uses rectwidthtip for
   * walls.
   */
  private enum Length {
    ROOMDIFF("roomdiff"),
    RECTWIDTHTIP("rectwidthtip"),
    COLLISIONTRIANGLEWIDTH("collisiontrianglewidth"),
    HEIGHTMAXIMUM("heightmaximum");

    final String attribute;

    Length(String attribute) {
      this.attribute = attribute;
    }

    Probe set(Probe probe, double metres) {
      return switch (this) {
        case ROOMDIFF -> probe.withHeadroom(metres);
        case RECTWIDTHTIP, COLLISIONTRIANGLEWIDTH -> probe.withWidth(metres);
        case HEIGHTMAXIMUM -> probe.withHeightMaximum(metres);
      };
    }
  }

  private static final Set<String> NO = Set.of("", "false", "no", "0");

  private final Path file;
  private final SceneMeshes meshes;
  private final Map<String, List<Element>> objectsByName = new HashMap<>();
  private final Map<Element, List<Element>> freeforms = new HashMap<>();
  private final Map<Element, List<Placement>> loaded = new HashMap<>();
  private final Map<Length, Double> lengths = new EnumMap<>(Length.class);
  private final List<String> notes = new ArrayList<>();

  private SceneReader(Path file) {
    this.file = file;
    this.meshes = new SceneMeshes(file);
  }

  public static ScenePlan read(Path file) throws IOException {
    List<Element> elements = SceneXml.read(file);
    if (elements.isEmpty()) {
      throw new IOException(file + " has no OBJECT, POSITION or collisions element");
    }
    return new SceneReader(file).plan(elements);
  }

  private ScenePlan plan(List<Element> elements) throws IOException {
    for (Element element : elements) {
      declare(element);
    }
    List<PlannedPosition> planned = new ArrayList<>();
    for (Element element : elements) {
      if (element.tag().equals("position")) {
        planned.add(position(element));
      }
    }
    for (Element element : elements) {
      if (freeforms.containsKey(element) && !loaded.containsKey(element)) {
        note(
            element,
            "the OBJECT "
                + Words.quote(element.get("name"))
                + " has no POSITION, so it is not placed");
      }
    }
    return new ScenePlan(
        probe -> withLengths(probe, lengths), List.copyOf(planned), List.copyOf(notes));
  }

  private static Probe withLengths(Probe standard, Map<Length, Double> lengths) {
    Probe probe = standard;
    for (Map.Entry<Length, Double> length : lengths.entrySet()) {
      probe = length.getKey().set(probe, length.getValue());
    }
    return probe;
  }

  private void declare(Element element) throws IOException {
    switch (element.tag()) {
      case "object" ->
          objectsByName
              .computeIfAbsent(element.lowerCase("name"), _ -> new ArrayList<>())
              .add(element);
      case "freeform" -> declareFreeform(element);
      case "collisions" -> declareLengths(element);
      default -> {}
    }
  }

  private void declareFreeform(Element freeform) {
    Element object = freeform.object();
    if (!NO.contains(freeform.lowerCase("primary"))) {
      note(freeform, "a primary FREEFORM is left out, because the world's terrain takes its place");
    } else if (freeform.lowerCase("collision").equals("none")) {
      note(freeform, "a FREEFORM without collision is left out");
    } else if (object == null) {
      note(freeform, "a FREEFORM outside any OBJECT is left out");
    } else {
      freeforms.computeIfAbsent(object, _ -> new ArrayList<>()).add(freeform);
    }
  }

  private void declareLengths(Element collisions) throws IOException {
    for (Length length : Length.values()) {
      if (!collisions.get(length.attribute).isEmpty()) {
        double metres = number(collisions, length.attribute);
        try {
          // Tried now, while the line is known.
          length.set(Probe.primary(), metres);
        } catch (IllegalArgumentException e) {
          throw error(collisions, length.attribute + ": " + e.getMessage());
        }
        lengths.put(length, metres);
      }
    }
  }

  private PlannedPosition position(Element position) throws IOException {
    Element object = objectOf(position);
    return new PlannedPosition(
        where(position),
        (position.get("name").isEmpty() ? object : position).get("name"),
        number(position, "x"),
        number(position, "y"),
        number(position, "z"),
        // The scene turns clockwise. Subtracting keeps zero positive.
        0 - number(position, "turn"),
        mode(position.get("heightcalculation").isEmpty() ? object : position),
        meshesOf(object));
  }

  private Element objectOf(Element position) throws IOException {
    String name = position.lowerCase("name");
    List<Element> named = name.isEmpty() ? List.of() : objectsByName.getOrDefault(name, List.of());
    Element around = position.object();
    if (around != null && (named.isEmpty() || around.lowerCase("name").equals(name))) {
      return around;
    }
    if (named.size() != 1) {
      throw error(
          position,
          (named.isEmpty() ? "no" : "more than one")
              + " OBJECT is named "
              + Words.quote(position.get("name")));
    }
    return named.getFirst();
  }

  private List<Placement> meshesOf(Element object) throws IOException {
    List<Placement> placements = loaded.get(object);
    if (placements == null) {
      placements = new ArrayList<>();
      for (Element freeform : freeforms.getOrDefault(object, List.of())) {
        try {
          placements.addAll(meshes.of(freeform));
        } catch (IllegalArgumentException e) {
          throw error(freeform, String.valueOf(e.getMessage()));
        }
      }
      loaded.put(object, placements);
    }
    return placements;
  }

  private Probe.@Nullable Mode mode(Element element) throws IOException {
    String name = element.lowerCase("heightcalculation");
    if (name.equals("none")) {
      return null;
    }
    if (name.equals("near")) {
      throw error(
          element, "the mode near needs an altitude to start from, and z here is above the ground");
    }
    try {
      return name.isEmpty() ? Probe.Mode.PRIMARY : Probe.Mode.named(name);
    } catch (IllegalArgumentException _) {
      throw error(
          element,
          "heightcalculation is "
              + Words.quote(name)
              + ", not none, withprimary, withcollisiondown, withcollisionup or withcollisionupav");
    }
  }

  private double number(Element element, String attribute) throws IOException {
    try {
      return element.get(attribute).isEmpty() ? 0 : Words.number(attribute, element.get(attribute));
    } catch (IllegalArgumentException e) {
      throw error(element, String.valueOf(e.getMessage()));
    }
  }

  private void note(Element element, String text) {
    notes.add(where(element) + ": " + text);
  }

  private IOException error(Element element, String problem) {
    return new IOException(where(element) + ": " + problem);
  }

  private String where(Element element) {
    return file + ", line " + element.line();
  }
}
