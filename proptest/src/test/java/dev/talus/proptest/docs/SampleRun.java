package dev.talus.proptest.docs;

import static dev.talus.proptest.docs.MarkdownPage.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles programs together, runs them in one child JVM, and then answers for each. */
final class SampleRun {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Duration TIME_LIMIT = Duration.ofMinutes(3);

  private final Path folder;
  private final Map<SampleProgram, String> compilerErrors = new HashMap<>();

  SampleRun(List<SampleProgram> programs, Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    List<SampleProgram> sound = new ArrayList<>(programs);
    // One error stops the compiler's output, so it runs again without the programs that had one.
    while (!sound.isEmpty() && !compile(sound)) {
      assertThat(sound.removeAll(compilerErrors.keySet())).as("an error in a sample").isTrue();
    }
    run(sound);
  }

  /** Fails unless the program compiled, ended without throwing, and printed what it states. */
  void check(SampleProgram program) throws IOException {
    assertThat(compilerErrors.get(program)).as("compiler errors in %s", program.title).isNull();
    Path failure = folder.resolve(program.className + ".failure");
    assertThat(failure)
        .withFailMessage("%s did not end%n%s", program.title, Files.readString(log()))
        .exists();
    assertThat(Files.readString(failure)).as("thrown by %s", program.title).isEmpty();
    if (!program.statedOutput().isEmpty()) {
      assertThat(Files.readAllLines(folder.resolve(program.className + ".out")))
          .as("printed by %s", program.title)
          .containsSubsequence(program.statedOutput());
    }
  }

  private boolean compile(List<SampleProgram> programs) {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-cp", CLASS_PATH, "-d", classes().toString());
    boolean compiled =
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, null, diagnostics, options, null, programs)
            .call();
    for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
      if (found.getKind() == Diagnostic.Kind.ERROR
          && found.getSource() instanceof SampleProgram program) {
        String error = program.line(found.getLineNumber()) + "\n" + found.getMessage(Locale.ROOT);
        compilerErrors.merge(program, error, (first, next) -> first + "\n" + next);
      }
    }
    return compiled;
  }

  private void run(List<SampleProgram> programs) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + scalarFlags(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dtalus.root=" + ROOT,
                "-cp",
                classes() + File.pathSeparator + CLASS_PATH,
                SampleRunner.class.getName(),
                folder.toString()));
    String page = "";
    for (SampleProgram program : programs) {
      if (!program.page.equals(page)) {
        command.add(SampleRunner.NEXT_PAGE);
        page = program.page;
      }
      command.add(program.className);
    }
    Process java =
        new ProcessBuilder(command)
            .directory(Files.createDirectory(folder.resolve("working")).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log().toFile())
            .start();
    try {
      java.waitFor(TIME_LIMIT);
    } finally {
      java.destroyForcibly().waitFor();
    }
  }

  /**
   * The flags of {@code talus.args} without the Vector API. The samples would end before its
   * warm-up did, so it would only take processor time.
   */
  private Path scalarFlags() throws IOException {
    String flags = Files.readString(ROOT.resolve("talus.args"));
    return Files.writeString(
        folder.resolve("flags"), flags.replace("--add-modules=jdk.incubator.vector", ""));
  }

  private Path classes() {
    return folder.resolve("classes");
  }

  private Path log() {
    return folder.resolve("log");
  }
}
