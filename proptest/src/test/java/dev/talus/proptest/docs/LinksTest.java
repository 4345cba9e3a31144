package dev.talus.proptest.docs;

import static dev.talus.proptest.docs.MarkdownPage.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every relative link in the project's Markdown leads to a file, and to a heading if it names one.
 */
class LinksTest {
  @Test
  void everyLinkResolves() throws IOException {
    List<Path> files = new ArrayList<>(MarkdownPage.manual());
    Stream.of("CHANGELOG.md", "example/README.md")
        .map(ROOT::resolve)
        .filter(Files::exists)
        .forEach(files::add);
    List<String> broken = new ArrayList<>();
    for (Path file : files) {
      MarkdownPage page = MarkdownPage.read(file);
      brokenLinks(page).forEach(link -> broken.add(page.name() + " -> " + link));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    Path readme = ROOT.resolve("README.md");
    List<String> links = MarkdownPage.read(readme).links();
    List<String> unlisted =
        MarkdownPage.manual().stream()
            .filter(page -> !page.equals(readme))
            .map(page -> ROOT.toUri().relativize(page.toUri()).toString())
            .filter(name -> !links.contains(name))
            .toList();
    assertThat(unlisted).as("pages that the README's tables lack").isEmpty();
  }

  @Test
  void brokenLinksAreFound(@TempDir Path folder) throws IOException {
    Path page = folder.resolve("page.md");
    Files.writeString(
        page,
        """
        # `talus mesh` and the world's town

        [a](#talus-mesh-and-the-worlds-town) [b](page.md) [c](https://example.com/gone.md)
        [d](gone.md) [e](page.md#gone) <img src="gone.png">
        """);
    assertThat(brokenLinks(MarkdownPage.read(page)))
        .containsExactly("gone.md", "page.md#gone", "gone.png");
  }

  private static List<String> brokenLinks(MarkdownPage page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : page.links()) {
      URI uri = URI.create(link);
      if (!uri.isAbsolute() && !resolves(page.file(), uri)) {
        broken.add(link);
      }
    }
    return broken;
  }

  private static boolean resolves(Path from, URI link) throws IOException {
    Path target = link.getPath().isEmpty() ? from : from.resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null
            || MarkdownPage.read(target).anchors().contains(link.getFragment()));
  }
}
