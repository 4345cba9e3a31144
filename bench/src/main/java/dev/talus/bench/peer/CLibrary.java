package dev.talus.bench.peer;

import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A C file among this package's resources, compiled by gcc for this machine. */
@SuppressWarnings("restricted") // Calling C is the point.
final class CLibrary {
  private final Optional<SymbolLookup> symbols;

  CLibrary(String source, List<String> flags) {
    symbols = compile(source, flags);
  }

  private static Optional<SymbolLookup> compile(String source, List<String> flags) {
    try (InputStream code = Objects.requireNonNull(CLibrary.class.getResourceAsStream(source))) {
      Path directory = TemporaryWorlds.directory();
      Files.copy(code, directory.resolve(source));
      List<String> command =
          new ArrayList<>(
              List.of("gcc", "-O3", "-march=native", "-shared", "-fPIC", "-o", "peer.so", source));
      command.addAll(flags);
      Process gcc = new ProcessBuilder(command).directory(directory.toFile()).inheritIO().start();
      return gcc.onExit().join().exitValue() == 0
          ? Optional.of(SymbolLookup.libraryLookup(directory.resolve("peer.so"), Arena.global()))
          : Optional.empty();
    } catch (IOException e) {
      System.err.println(source + " was not compiled: " + e.getMessage());
      return Optional.empty();
    }
  }

  boolean isCompiled() {
    return symbols.isPresent();
  }

  boolean has(String function) {
    return symbols.flatMap(library -> library.find(function)).isPresent();
  }

  /** A function that works on Java's arrays themselves, without a copy. */
  Call function(String name, FunctionDescriptor signature) {
    return new Call(
        Linker.nativeLinker()
            .downcallHandle(
                symbols.orElseThrow().findOrThrow(name), signature, Linker.Option.critical(true)));
  }

  /** Boxing the arguments costs nothing that counts, since one call does a whole batch. */
  record Call(MethodHandle handle) {
    Object with(Object... arguments) {
      try {
        return handle.invokeWithArguments(arguments);
      } catch (Throwable e) {
        throw new IllegalStateException("a C function cannot be called", e);
      }
    }
  }
}
