package dev.talus.proptest.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A Markdown file of the project. */
record MarkdownPage(Path file, Node document) {
  static final Path ROOT =
      Path.of(System.getProperty("talus.root", ".")).toAbsolutePath().normalize();

  private static final Pattern HTML_LINK = Pattern.compile("(?:src|href)=\"([^\"]*)\"");

  /** A fenced block of Java, and its place, such as {@code docs/rays.md:10}. */
  record Block(String place, String code) {}

  static MarkdownPage read(Path file) throws IOException {
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    return new MarkdownPage(file, parser.parse(Files.readString(file)));
  }

  /** The README and every page under {@code docs}. */
  static List<Path> manual() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  String name() {
    return ROOT.relativize(file).toString();
  }

  List<Block> javaBlocks() {
    return all(FencedCodeBlock.class)
        .filter(block -> block.getInfo().matches("(?i)java\\b.*"))
        .map(
            block -> {
              int line = block.getSourceSpans().getFirst().getLineIndex() + 1;
              return new Block(name() + ":" + line, block.getLiteral());
            })
        .toList();
  }

  /** Where the page's links and pictures point. */
  List<String> links() {
    Stream<String> inHtml =
        Stream.concat(
                all(HtmlBlock.class).map(HtmlBlock::getLiteral),
                all(HtmlInline.class).map(HtmlInline::getLiteral))
            .flatMap(html -> HTML_LINK.matcher(html).results().map(link -> link.group(1)));
    Stream<String> inMarkdown =
        Stream.concat(
            all(Link.class).map(Link::getDestination), all(Image.class).map(Image::getDestination));
    return Stream.concat(inMarkdown, inHtml).toList();
  }

  /** The anchors that GitHub gives the headings. */
  Set<String> anchors() {
    Set<String> anchors = new HashSet<>();
    for (Heading heading : all(Heading.class).toList()) {
      String text = TextContentRenderer.builder().build().render(heading).strip();
      String slug =
          text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} _-]", "").replace(' ', '-');
      String anchor = slug;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = slug + "-" + repeat;
      }
    }
    return anchors;
  }

  private <T extends Node> Stream<T> all(Class<T> kind) {
    List<Node> nodes = new ArrayList<>();
    collect(document, nodes);
    return nodes.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static void collect(Node node, List<Node> nodes) {
    nodes.add(node);
    for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
      collect(child, nodes);
    }
  }
}
