package dev.talus.io.internal.terrain.opensim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Area;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.raw.SampleLayout;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a first pass over an OpenSimulator archive finds: its regions and where they lie. */
final class OarIndex {
  private static final int SLOT_METRES = 256;
  private static final int MAX_SIDE = 8192;
  private static final int MAX_XML_BYTES = 4 << 20;
  private static final int MAX_REGIONS = 65_536;
  private static final int MAX_NAME_CHARS = 512;

  /** The first group is the directory of a region, if there are several. */
  private static final Pattern ENTRY =
      Pattern.compile("(?:regions/([^/]+)/)?(terrains|settings)/(?!\\._)[^/]+");

  private static final Pattern SIZE = Pattern.compile("(\\d{1,5})\\s*,\\s*(\\d{1,5})");

  /** The entry's name, and the samples that it holds among those of the whole archive. */
  record ArchivedRegion(String id, String entry, Area area, float water) {
    String name() {
      return FilenameUtils.getBaseName(entry);
    }
  }

  private record TerrainEntry(String entry, long bytes) {}

  private record Slot(int column, int row, Map<String, String> fields) {}

  /** Hears of each element as it ends, with the text since the tag before. */
  private interface Elements {
    void ended(String name, String text);
  }

  private final TerrainInput input;
  private final Map<String, TerrainEntry> terrains = new TreeMap<>();
  private final Map<String, Float> waters = new HashMap<>();
  private final Map<String, Slot> slots = new HashMap<>();
  private Map<String, String> fields = new HashMap<>();
  private int column;
  private int row;

  private OarIndex(TerrainInput input) {
    this.input = input;
  }

  static List<ArchivedRegion> of(TerrainInput input) throws IOException {
    OarIndex index = new OarIndex(input);
    try (Archive archive = new Archive(input)) {
      for (String name; (name = archive.next()) != null; ) {
        index.add(name, archive);
      }
    }
    return index.regions();
  }

  private void add(String name, Archive archive) throws IOException {
    if (name.equals("archive.xml")) {
      readXml(name, archive, this::control);
    }
    Matcher entry = ENTRY.matcher(name);
    if (!entry.matches()) {
      return;
    }
    if (name.length() > MAX_NAME_CHARS || terrains.size() + waters.size() >= 2 * MAX_REGIONS) {
      throw input.refusal(
          "passes the limit of %s regions, or of %s characters in a name"
              .formatted(MAX_REGIONS, MAX_NAME_CHARS));
    }
    String directory = Objects.requireNonNullElse(entry.group(1), "");
    if (entry.group(2).equals("terrains")) {
      if (FilenameUtils.isExtension(name.toLowerCase(Locale.ROOT), "r32", "f32")) {
        if (terrains.put(directory, new TerrainEntry(name, archive.size())) != null) {
          throw input.refusal("has a second terrain for one region: " + name);
        }
      } else {
        input.note(name + " is no .r32 file, and is left out");
      }
    } else if (name.endsWith(".xml")) {
      readXml(
          name,
          archive,
          (element, text) -> {
            if (element.equals("WaterHeight")) {
              waters.put(directory, Float.parseFloat(text.replace(',', '.')));
            }
          });
    }
  }

  /** Rows run from south to north and regions from west to east, with empty ones for gaps. */
  private void control(String element, String text) {
    switch (element) {
      case "id", "dir", "size_in_meters" -> fields.put(element, text);
      case "creation_info" -> fields.clear();
      case "region", "region_info" -> {
        if (!fields.isEmpty()) {
          slots.put(fields.getOrDefault("dir", ""), new Slot(column, row, fields));
          fields = new HashMap<>();
        }
        column++;
      }
      case "row" -> {
        row++;
        column = 0;
      }
      default -> {}
    }
  }

  private void readXml(String name, Archive archive, Elements elements) throws IOException {
    if (archive.size() > MAX_XML_BYTES) {
      throw input.refusal(
          "has %s bytes in %s, past the limit of 4 MiB".formatted(archive.size(), name));
    }
    // OpenSimulator declares UTF-16 and writes UTF-8, so the parser must not see the bytes.
    String xml = new String(archive.content().readAllBytes(), UTF_8).replace("\ufeff", "").strip();
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(xml));
      StringBuilder text = new StringBuilder();
      while (reader.hasNext()) {
        switch (reader.next()) {
          case XMLStreamConstants.START_ELEMENT -> {
            text.setLength(0);
            requireKnownVersion(reader.getAttributeValue(null, "major_version"));
          }
          case XMLStreamConstants.CHARACTERS -> text.append(reader.getText());
          case XMLStreamConstants.END_ELEMENT -> {
            elements.ended(reader.getLocalName(), text.toString().strip());
            text.setLength(0);
          }
          default -> {}
        }
      }
    } catch (XMLStreamException | NumberFormatException e) {
      throw input.refusal("has a damaged " + name + ": " + e.getMessage());
    }
  }

  private void requireKnownVersion(@Nullable String major) throws IOException {
    if (major != null && !major.equals("0") && !major.equals("1")) {
      throw input.refusal("is an archive of version " + major + ", and only 0 and 1 are known");
    }
  }

  private List<ArchivedRegion> regions() throws IOException {
    if (terrains.isEmpty()) {
      throw input.refusal("has no terrain: there is no .r32 file under terrains/");
    }
    List<ArchivedRegion> regions = new ArrayList<>();
    for (Map.Entry<String, TerrainEntry> found : terrains.entrySet()) {
      TerrainEntry terrain = found.getValue();
      Slot slot = slots.get(found.getKey());
      if (slot == null && terrains.size() > 1) {
        throw input.refusal(
            "does not say in its archive.xml where %s lies".formatted(terrain.entry));
      }
      slot = slot == null ? new Slot(0, 0, Map.of()) : slot;
      Size size = size(terrain, slot.fields.getOrDefault("size_in_meters", ""));
      regions.add(
          new ArchivedRegion(
              slot.fields.getOrDefault("id", ""),
              terrain.entry,
              new Area(
                  slot.column * SLOT_METRES, slot.row * SLOT_METRES, size.columns(), size.rows()),
              waters.getOrDefault(found.getKey(), Float.NaN)));
    }
    return regions;
  }

  /** OpenSimulator believes the entry's length, so the stated size counts only if that agrees. */
  private Size size(TerrainEntry terrain, String stated) throws IOException {
    Matcher sides = SIZE.matcher(stated);
    Size size =
        sides.matches()
            ? new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)))
            : null;
    if (size == null || !SampleLayout.R32.fits(size, terrain.bytes)) {
      size = SampleLayout.R32.square(terrain.bytes);
    }
    if (size == null || size.samples() == 0 || Math.max(size.columns(), size.rows()) > MAX_SIDE) {
      throw input.refusal(
          "has %s bytes in %s, which is no square of floats within the limit of %s a side"
              .formatted(terrain.bytes, terrain.entry, MAX_SIDE));
    }
    return size;
  }
}
