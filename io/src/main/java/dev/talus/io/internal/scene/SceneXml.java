package dev.talus.io.internal.scene;

import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** Lists the elements of a scene that matter, in the file's order and with names in lower case. */
final class SceneXml extends DefaultHandler {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_DEPTH = 64;
  private static final Set<String> KNOWN = Set.of("object", "freeform", "position", "collisions");

  /**
   * What cannot stand inside the root that is added: a declaration, and a DOCTYPE that defines
   * nothing.
   */
  private static final Pattern PROLOG =
      Pattern.compile("(?i)<\\?xml\\s[^<>]*+>|<!doctype\\s[^<>\\[]*+>");

  private static final Pattern DOCTYPE = Pattern.compile("(?i)<!doctype");
  private static final Pattern TAG = Pattern.compile("</?[A-Za-z][\\w.:-]*+");

  /**
   * An element.
   *
   * @param number tells apart elements that read alike
   * @param object the nearest {@code OBJECT} around it
   */
  record Element(
      int number, int line, String tag, Map<String, String> attributes, @Nullable Element object) {
    /** Empty if it is absent. */
    String get(String attribute) {
      return attributes.getOrDefault(attribute, "");
    }

    String lowerCase(String attribute) {
      return get(attribute).toLowerCase(Locale.ROOT);
    }
  }

  private final List<Element> elements = new ArrayList<>();
  private final Deque<Element> openObjects = new ArrayDeque<>();
  private Locator locator = new LocatorImpl();
  private int depth;

  private SceneXml() {}

  static List<Element> read(Path file) throws IOException {
    LocalFiles.requireRegular(file);
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": a scene may have only 16 MiB");
    }
    SceneXml handler = new SceneXml();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(new InputSource(new StringReader(document(file))), handler);
    } catch (SAXParseException e) {
      throw new IOException(file + ", line " + e.getLineNumber() + ": " + e.getMessage(), e);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    return handler.elements;
  }

  /** XML allows one top-level element and minds letter case; scenes do neither. Lines stay put. */
  private static String document(Path file) throws IOException {
    String text;
    try (Reader in = XmlStreamReader.builder().setPath(file).get()) {
      text = in.readAllAsString();
    } catch (IOException e) {
      throw new IOException(file + " cannot be read as text: " + e.getMessage(), e);
    }
    text = PROLOG.matcher(text).replaceAll(prolog -> prolog.group().replaceAll("[^\\r\\n]", ""));
    Matcher doctype = DOCTYPE.matcher(text);
    if (doctype.find()) {
      throw new IOException(
          "%s, line %s: a DOCTYPE that defines entities is not allowed"
              .formatted(file, text.substring(0, doctype.end()).lines().count()));
    }
    return "<talus>"
        + TAG.matcher(text).replaceAll(tag -> tag.group().toLowerCase(Locale.ROOT))
        + "</talus>";
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = locator;
  }

  @Override
  public void startElement(String uri, String localName, String tag, Attributes given)
      throws SAXException {
    // The root that was added is not counted.
    if (depth++ > MAX_DEPTH) {
      throw new SAXParseException("elements may be nested only " + MAX_DEPTH + " deep", locator);
    }
    if (!KNOWN.contains(tag)) {
      return;
    }
    Map<String, String> attributes = new HashMap<>();
    for (int n = 0; n < given.getLength(); n++) {
      if (attributes.put(given.getQName(n).toLowerCase(Locale.ROOT), given.getValue(n).strip())
          != null) {
        throw new SAXParseException(Words.quote(given.getQName(n)) + " is given twice", locator);
      }
    }
    Element element =
        new Element(elements.size(), locator.getLineNumber(), tag, attributes, openObjects.peek());
    elements.add(element);
    if (tag.equals("object")) {
      openObjects.push(element);
    }
  }

  @Override
  public void endElement(String uri, String localName, String tag) {
    depth--;
    if (tag.equals("object")) {
      openObjects.pop();
    }
  }
}
