package dev.talus.proptest.docs;

import static dev.talus.proptest.docs.MarkdownPage.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs every {@code ```java} block of the README and of the pages under {@code docs}.
 * None is skipped, but for Jolt's on a platform whose native library the tests lack. A block runs
 * in one of three ways:
 *
 * <ol>
 *   <li><b>A whole program</b>, with a line that starts {@code void main(}, runs as it stands.
 *   <li><b>Statements</b> run on their own. They may use {@code java.base}, {@code dev.talus} and
 *       {@code dev.talus.io} without imports, and the names in {@link Sample}: a new {@code world}
 *       and its snapshot {@code now}.
 *   <li><b>A block that needs more</b> is placed by its page's scaffold. That of {@code
 *       docs/rays.md} is {@code src/test/resources/samples/rays.scaffold}.
 * </ol>
 *
 * <p>A scaffold is the body of a subclass of {@link Sample} with a {@code void main()}. It may have
 * imports, and has AssertJ's assertions. A line {@code //@ TEXT} stands for the page's one block
 * that contains TEXT:
 *
 * <pre>
 * void main() throws Exception {
 *   double x = 10, y = 20;
 *   //@ float h = now.height(
 *   assertThat(h).isEqualTo(21);
 * }
 * </pre>
 *
 * <p>An indented marker takes statements, and the test fails if they are never reached. A marker at
 * the start of its line takes declarations of methods or classes, which {@code main} should call.
 *
 * <p>A comment {@code // prints TEXT} states a whole line of output. The stated lines must all be
 * printed, in their order. Each page starts in an empty working folder. Its scaffold runs first, so
 * it can make the files that blocks read, and then its other blocks run from top to bottom.
 */
class SamplesTest {
  private static final Path SCAFFOLDS = ROOT.resolve("proptest/src/test/resources/samples");

  private static final boolean HAS_JOLT =
      OS.LINUX.isCurrentOs() && System.getProperty("os.arch").equals("amd64");

  private static final String FAULTY_PAGE =
      """
      ```java
      now.noSuchQuery();
      ```
      ```java
      world.edit(edit -> edit.fillHeights(0, 0, 1, 1, Float.NaN));
      ```
      ```java
      IO.println(now.height(1, 1)); // prints 22.0
      ```
      ```java
      int neverRun;
      ```
      """;
  private static final String FAULTY_SCAFFOLD =
      """
      void main() {}
      void unused() {
        //@ neverRun
      }
      """;

  @TestFactory
  Stream<DynamicTest> everySampleDoesWhatItSays(@TempDir Path folder)
      throws IOException, InterruptedException {
    List<SampleProgram> manual = new ArrayList<>();
    for (Path file : MarkdownPage.manual()) {
      manual.addAll(SampleProgram.of(MarkdownPage.read(file), scaffoldOf(file)));
    }
    assertThat(manual).hasSizeGreaterThan(10);

    // Faulty samples go through the same run, to show that each kind of fault is noticed.
    Path faultyPage = Files.writeString(folder.resolve("faulty.md"), FAULTY_PAGE);
    List<SampleProgram> faulty = SampleProgram.of(MarkdownPage.read(faultyPage), FAULTY_SCAFFOLD);
    List<String> faults = List.of("reached", "noSuchQuery", "IllegalArgumentException", "22.0");

    SampleRun run = new SampleRun(Stream.concat(faulty.stream(), manual.stream()).toList(), folder);

    List<DynamicTest> tests = new ArrayList<>();
    for (SampleProgram program : manual) {
      tests.add(
          dynamicTest(
              program.title,
              () -> {
                assumeTrue(
                    HAS_JOLT || !program.page.endsWith("jolt.md"),
                    "it loads Jolt for Linux on x86-64");
                run.check(program);
              }));
    }
    for (String fault : faults) {
      SampleProgram program = faulty.get(faults.indexOf(fault));
      tests.add(
          dynamicTest(
              "notices " + fault,
              () -> assertThatThrownBy(() -> run.check(program)).hasMessageContaining(fault)));
    }
    return tests.stream();
  }

  private static String scaffoldOf(Path page) throws IOException {
    Path docs = ROOT.resolve("docs");
    Path name = page.startsWith(docs) ? docs.relativize(page) : page.getFileName();
    Path scaffold = SCAFFOLDS.resolve(name.toString().replaceFirst("\\.md$", ".scaffold"));
    return Files.exists(scaffold) ? Files.readString(scaffold) : "";
  }
}
