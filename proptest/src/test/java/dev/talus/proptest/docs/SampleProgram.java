package dev.talus.proptest.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.proptest.docs.MarkdownPage.Block;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A source file made from a page's samples, by the rules in {@link SamplesTest}. */
final class SampleProgram extends SimpleJavaFileObject {
  private static final Pattern MARKER = Pattern.compile("(?m)^( *)//@ (.+)$");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
  private static final Pattern MAIN = Pattern.compile("(?m)^void main\\(");
  private static final Pattern PRINTS = Pattern.compile("// prints (.+)");
  private static final String REACHED = "reached ";

  final String page;
  final String title;
  final String className;
  private final String source;

  private SampleProgram(String page, String title, String source) {
    super(URI.create("sample:/" + className(title) + ".java"), Kind.SOURCE);
    this.page = page;
    this.title = title;
    this.className = className(title);
    this.source = source;
  }

  /** The page's programs, in the order in which they run. The scaffold may be empty. */
  static List<SampleProgram> of(MarkdownPage page, String scaffold) {
    List<Block> blocks = page.javaBlocks();
    Set<Block> unplaced = new LinkedHashSet<>(blocks);
    List<SampleProgram> programs = new ArrayList<>();
    if (!scaffold.isEmpty()) {
      String members =
          MARKER
              .matcher(scaffold)
              .replaceAll(
                  marker -> {
                    Block block = blockWith(marker.group(2).strip(), blocks, page);
                    unplaced.remove(block);
                    boolean declarations = marker.group(1).isEmpty();
                    return Matcher.quoteReplacement(declarations ? block.code() : traced(block));
                  });
      programs.add(wrapped(page, page.name() + " in its scaffold", members));
    }
    for (Block block : unplaced) {
      programs.add(
          MAIN.matcher(block.code()).find()
              ? new SampleProgram(page.name(), block.place(), block.code())
              : wrapped(
                  page, block.place(), "void main() throws Exception {\n" + block.code() + "}"));
    }
    return programs;
  }

  private static Block blockWith(String text, List<Block> blocks, MarkdownPage page) {
    List<Block> found = blocks.stream().filter(block -> block.code().contains(text)).toList();
    assertThat(found).as("blocks of %s with the scaffold's \"%s\"", page.name(), text).hasSize(1);
    return found.getFirst();
  }

  /** Makes the block announce itself, so that one that the scaffold never runs is noticed. */
  private static String traced(Block block) {
    String line = REACHED + block.place().replace('\\', '/');
    return "IO.println(\"%s\"); // prints %s\n%s".formatted(line, line, block.code());
  }

  private static SampleProgram wrapped(MarkdownPage page, String title, String members) {
    String source =
        """
        import module java.base;
        import dev.talus.*;
        import dev.talus.io.*;
        import static org.assertj.core.api.Assertions.*;
        %s
        class %s extends %s {
        %s
        }
        """
            .formatted(
                IMPORT
                    .matcher(members)
                    .results()
                    .map(found -> found.group())
                    .collect(joining("\n")),
                className(title),
                Sample.class.getName(),
                IMPORT.matcher(members).replaceAll(""));
    return new SampleProgram(page.name(), title, source);
  }

  private static String className(String title) {
    return title.replaceAll("\\W", "_");
  }

  /** The lines that the program says it prints. */
  List<String> statedOutput() {
    return PRINTS.matcher(source).results().map(found -> found.group(1).strip()).toList();
  }

  String line(long number) {
    return source.lines().skip(Math.max(0, number - 1)).findFirst().orElse("").strip();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return source;
  }
}
