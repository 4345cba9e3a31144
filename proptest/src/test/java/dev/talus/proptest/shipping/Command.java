package dev.talus.proptest.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A tool of a JDK that has run to its end, without the tests' own flags or class path. */
record Command(List<String> out, String errors) {
  static final Path JDK = Path.of(System.getProperty("java.home"));

  /** The entries of the tests' class path that pass a filter. */
  static String jars(Predicate<String> filter) {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(filter)
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** An argument that is a collection stands for its elements. Fails unless the tool succeeds. */
  static Command run(Path folder, Path home, String tool, Object... args) throws IOException {
    List<String> command = new ArrayList<>(List.of(home.resolve("bin", tool).toString()));
    for (Object arg : args) {
      Collection<?> words = arg instanceof Collection<?> many ? many : List.of(arg);
      words.forEach(word -> command.add(word.toString()));
    }
    Path errors = Files.createTempFile("talus-test", ".err");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    var _ = process.onExit().orTimeout(4, TimeUnit.MINUTES).whenComplete((_, _) -> kill(process));
    try (var out = process.inputReader()) {
      List<String> lines = out.lines().toList();
      int code = process.onExit().join().exitValue();
      Command ended = new Command(lines, Files.readString(errors));
      assertThat(code).as("%s gave %s", command, ended).isZero();
      return ended;
    } finally {
      Files.delete(errors);
    }
  }

  /** Through the handle, which leaves the pipes open. */
  private static void kill(Process process) {
    process.toHandle().destroyForcibly();
  }
}
