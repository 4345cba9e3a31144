package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Asks 64-bit Windows for what Java does not tell of a file: its ID and its times. */
final class Kernel32 {
  private static final int READ_ATTRIBUTES = 0x80;
  private static final int SHARE_ALL = 7;
  private static final int OPEN_EXISTING = 3;
  private static final long INVALID_HANDLE = -1;

  // The layout of BY_HANDLE_FILE_INFORMATION.
  private static final int FILE_ID = 44;
  private static final int INFORMATION_BYTES = 52;

  // The class and the layout of FILE_BASIC_INFO.
  private static final int BASIC_INFO = 0;
  private static final int LAST_WRITE_TIME = 16;
  private static final int CHANGE_TIME = 24;
  private static final int BASIC_INFO_BYTES = 40;

  private static final Instant FIRST_TICK = Instant.parse("1601-01-01T00:00:00Z");
  private static final Duration TICK = Duration.ofNanos(100);

  private static @Nullable Kernel32 linked;

  private final MethodHandle open =
      link(
          "CreateFileW",
          JAVA_LONG,
          ADDRESS,
          JAVA_INT,
          JAVA_INT,
          JAVA_LONG,
          JAVA_INT,
          JAVA_INT,
          JAVA_LONG);
  private final MethodHandle ask = link("GetFileInformationByHandle", JAVA_INT, JAVA_LONG, ADDRESS);
  private final MethodHandle askFor =
      link("GetFileInformationByHandleEx", JAVA_INT, JAVA_LONG, JAVA_INT, ADDRESS, JAVA_INT);
  private final MethodHandle close = link("CloseHandle", JAVA_INT, JAVA_LONG);

  private Kernel32() {}

  @SuppressWarnings("restricted")
  private static MethodHandle link(String name, MemoryLayout result, MemoryLayout... arguments) {
    return Linker.nativeLinker()
        .downcallHandle(
            SymbolLookup.libraryLookup("kernel32", Arena.global()).findOrThrow(name),
            FunctionDescriptor.of(result, arguments));
  }

  static synchronized Kernel32 get() {
    if (linked == null) {
      try {
        linked = new Kernel32();
      } catch (IllegalCallerException e) {
        throw new WorldException(
            Reason.JVM_SETUP,
            "telling a world from its copies needs the JVM flag " + Failures.nativeAccessFlag(),
            e);
      }
    }
    return linked;
  }

  /** Takes a real path. */
  FileKeys.Status status(Path file) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocateFrom(ofAnyLength(file.toString()), UTF_16LE);
      MemorySegment information = arena.allocate(INFORMATION_BYTES, Long.BYTES);
      MemorySegment basic = arena.allocate(BASIC_INFO_BYTES, Long.BYTES);
      if (!describe(name, information, basic)) {
        throw new FileSystemException(file.toString(), null, "Windows does not tell its file ID");
      }
      return new FileKeys.Status(
          information.get(JAVA_LONG_UNALIGNED, FILE_ID),
          time(basic.get(JAVA_LONG, LAST_WRITE_TIME)),
          time(basic.get(JAVA_LONG, CHANGE_TIME)));
    }
  }

  private static Instant time(long ticks) {
    return FIRST_TICK.plus(TICK.multipliedBy(ticks));
  }

  /** Without this prefix a path may have only 260 characters. */
  private static String ofAnyLength(String path) {
    return "\\\\?\\" + (path.startsWith("\\\\") ? "UNC" + path.substring(1) : path);
  }

  private boolean describe(MemorySegment name, MemorySegment information, MemorySegment basic) {
    try {
      long handle =
          (long) open.invokeExact(name, READ_ATTRIBUTES, SHARE_ALL, 0L, OPEN_EXISTING, 0, 0L);
      if (handle == INVALID_HANDLE) {
        return false;
      }
      int described = (int) ask.invokeExact(handle, information);
      int timed = (int) askFor.invokeExact(handle, BASIC_INFO, basic, BASIC_INFO_BYTES);
      int closed = (int) close.invokeExact(handle);
      return described != 0 && timed != 0 && closed != 0;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a downcall threw a checked exception", e);
    }
  }
}
