package dev.talus.proptest.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The one JVM in which all samples run. Its arguments are a folder for results, then the class
 * names of the programs, with {@link #NEXT_PAGE} between pages. For each program it writes {@code
 * NAME.out} with what was printed, and at its end {@code NAME.failure}, which is empty if nothing
 * was thrown.
 */
final class SampleRunner {
  static final String NEXT_PAGE = "-";

  private SampleRunner() {}

  public static void main(String[] args) throws IOException {
    Path results = Path.of(args[0]);
    for (String name : Arrays.asList(args).subList(1, args.length)) {
      if (name.equals(NEXT_PAGE)) {
        clearWorkingFolder(Files.createTempDirectory(results, "left"));
        continue;
      }
      try (PrintStream out = new PrintStream(results.resolve(name + ".out").toFile(), UTF_8)) {
        System.setOut(out);
        Files.writeString(results.resolve(name + ".failure"), failureOf(name));
      }
    }
    System.exit(0); // A sample may have left a thread running.
  }

  /** A JVM cannot change its working folder, so the last page's files move out of it. */
  private static void clearWorkingFolder(Path attic) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(""))) {
      for (Path file : files.toList()) {
        Files.move(file, attic.resolve(file));
      }
    }
  }

  private static String failureOf(String className) {
    try {
      Constructor<?> constructor = Class.forName(className).getDeclaredConstructor();
      Method main = constructor.getDeclaringClass().getDeclaredMethod("main");
      constructor.setAccessible(true);
      main.setAccessible(true);
      Object program = constructor.newInstance();
      try (Sample _ = program instanceof Sample sample ? sample : null) {
        main.invoke(program);
      }
      return "";
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      return cause + "\n" + Arrays.toString(cause.getStackTrace()).replace(", ", "\n  ");
    }
  }
}
