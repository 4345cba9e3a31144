package dev.talus.bench;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** {@code heights.c}, compiled by gcc and called on the Java arrays themselves. */
@SuppressWarnings("restricted") // Calling C is the point.
public class CLoop extends SceneBenchmark {
  /** Empty without gcc or AVX-512. */
  private static final Optional<MethodHandle> HEIGHTS = compile();

  static boolean isAvailable() {
    return HEIGHTS.isPresent();
  }

  private static Optional<MethodHandle> compile() {
    try {
      Path library = Files.createTempFile("talus-heights", ".so");
      library.toFile().deleteOnExit();
      Process gcc =
          new ProcessBuilder("gcc", "-O3", "-shared", "-fPIC", "-o", library.toString(), "-xc", "-")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream source =
              Objects.requireNonNull(CLoop.class.getResourceAsStream("heights.c"));
          OutputStream input = gcc.getOutputStream()) {
        source.transferTo(input);
      }
      return gcc.waitFor() == 0
          ? link(SymbolLookup.libraryLookup(library, Arena.global()))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    } catch (Throwable e) {
      throw new IllegalStateException("the C loop cannot be called", e);
    }
  }

  private static Optional<MethodHandle> link(SymbolLookup library) throws Throwable {
    Linker linker = Linker.nativeLinker();
    if ((int)
            linker
                .downcallHandle(library.findOrThrow("has_avx512"), FunctionDescriptor.of(JAVA_INT))
                .invokeExact()
        == 0) {
      return Optional.empty();
    }
    return Optional.of(
        linker.downcallHandle(
            library.findOrThrow("heights"),
            FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_INT),
            Linker.Option.critical(true)));
  }

  @Setup
  public void open() throws Throwable {
    load(1025);
    scene.requireAgreement("the C loop", heights());
  }

  @Benchmark
  public float[] heights() throws Throwable {
    HEIGHTS
        .orElseThrow()
        .invokeExact(
            MemorySegment.ofArray(scene.heights),
            scene.size,
            MemorySegment.ofArray(scene.xs),
            MemorySegment.ofArray(scene.ys),
            MemorySegment.ofArray(out),
            out.length);
    return out;
  }
}
