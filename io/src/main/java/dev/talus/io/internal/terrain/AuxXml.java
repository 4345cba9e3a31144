package dev.talus.io.internal.terrain;

import dev.talus.io.internal.text.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The {@code .aux.xml} file in which GDAL keeps what a map's own format cannot hold, or what was
 * set later.
 *
 * @param items the texts of the elements that change the meaning of the map or of its first band
 */
record AuxXml(Map<String, String> items) {
  private static final long MAX_BYTES = 16 << 20;
  private static final Set<String> MEANINGFUL =
      Set.of("SRS", "GeoTransform", "GCPList", "NoDataValue", "Scale", "Offset", "UnitType");

  /** It has no items if there is no such file. */
  static AuxXml beside(Path map) throws IOException {
    Map<String, String> items = new HashMap<>();
    Path file = Sidecars.adding(map, "aux.xml");
    if (file != null && Files.size(file) > 0) {
      gather(parse(file), items);
    }
    return new AuxXml(items);
  }

  private static Element parse(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new FileException(file + " passes the limit of 16 MiB", null);
    }
    try (InputStream in = Files.newInputStream(file)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      // The default one also prints the error.
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(in).getDocumentElement();
    } catch (SAXException | ParserConfigurationException e) {
      throw new FileException(
          file + " says how to read the map, and is damaged: mend or remove it", e);
    }
  }

  private static void gather(Element parent, Map<String, String> items) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element element) {
        if (MEANINGFUL.contains(element.getTagName())) {
          items.put(element.getTagName(), element.getTextContent().strip());
        } else if (element.getTagName().equals("PAMRasterBand")
            && element.getAttribute("band").equals("1")) {
          gather(element, items);
        }
      }
    }
  }

  Optional<String> get(String name) {
    return Optional.ofNullable(items.get(name)).filter(text -> !text.isEmpty());
  }

  @Nullable PixelFrame frame(TerrainInput input) throws IOException {
    String text = get("GeoTransform").orElse(null);
    if (text == null) {
      if (items.containsKey("GCPList")) {
        throw UnreadRaster.turned(input);
      }
      return null;
    }
    double[] t = Stream.of(text.split(",")).mapToDouble(Double::parseDouble).toArray();
    return PixelFrame.of(input, t[1], t[4], t[2], t[5], t[0] + t[1] / 2, t[3] + t[5] / 2);
  }
}
