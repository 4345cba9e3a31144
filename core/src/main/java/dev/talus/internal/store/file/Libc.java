package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The three Linux calls that Java has no API for. The constants are those of 64-bit Linux. */
final class Libc {
  static final boolean IS_SUPPORTED =
      "Linux".equals(System.getProperty("os.name"))
          && Set.of("amd64", "aarch64", "riscv64", "ppc64le", "s390x")
              .contains(System.getProperty("os.arch"));

  static final int O_RDONLY = 0;
  static final int O_RDWR = 2;
  static final int O_PATH = 0x200000;
  static final int EAGAIN = 11;
  static final int EACCES = 13;

  private static final int O_CLOEXEC = 0x80000;
  private static final int ENOENT = 2;
  private static final int EINTR = 4;
  private static final int EROFS = 30;

  private static @Nullable Libc linked;

  private final MethodHandle open;
  private final MethodHandle fcntl;
  private final MethodHandle close;

  /** All three get one signature, since linking each further one costs tens of milliseconds. */
  @SuppressWarnings("restricted")
  private Libc() {
    Linker linker = Linker.nativeLinker();
    MethodHandle call =
        linker.downcallHandle(
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, ADDRESS),
            Linker.Option.firstVariadicArg(2),
            Linker.Option.captureCallState("errno"));
    open = call.bindTo(linker.defaultLookup().findOrThrow("open"));
    fcntl = call.bindTo(linker.defaultLookup().findOrThrow("fcntl"));
    close = call.bindTo(linker.defaultLookup().findOrThrow("close"));
  }

  /** Whether the calls can be made without a warning from the JVM. */
  static boolean isEnabled() {
    return IS_SUPPORTED && Libc.class.getModule().isNativeAccessEnabled();
  }

  static synchronized Libc get() {
    if (linked == null) {
      try {
        linked = new Libc();
      } catch (IllegalCallerException e) {
        throw new WorldException(
            Reason.JVM_SETUP, "writing a world needs --enable-native-access=ALL-UNNAMED", e);
      }
    }
    return linked;
  }

  /** Room for the error number of a call, for one thread at a time. */
  static MemorySegment callState(Arena arena) {
    return arena.allocate(Linker.Option.captureStateLayout());
  }

  /** Opens an existing file, and returns a descriptor that child processes do not inherit. */
  int open(Path file, int flags) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      Charset names = Charset.forName(System.getProperty("sun.jnu.encoding"));
      byte[] bytes = file.toAbsolutePath().toString().getBytes(names);
      MemorySegment name = arena.allocate(bytes.length + 1).copyFrom(MemorySegment.ofArray(bytes));
      int result =
          call(open, callState(arena), name.address(), flags | O_CLOEXEC, MemorySegment.NULL);
      if (result < 0) {
        throw failure(file, -result);
      }
      return result;
    }
  }

  /** Returns 0, or the error number. */
  int fcntl(MemorySegment state, int descriptor, int command, MemorySegment argument) {
    return -call(fcntl, state, descriptor, command, argument);
  }

  /** Nothing is written through these descriptors, so closing has no failure to report. */
  void close(int descriptor) {
    try (Arena arena = Arena.ofConfined()) {
      callOnce(close, callState(arena), descriptor, 0, MemorySegment.NULL);
    }
  }

  static IOException failure(Path file, int errno) {
    return switch (errno) {
      case ENOENT -> new NoSuchFileException(file.toString());
      case EACCES -> new AccessDeniedException(file.toString());
      case EROFS -> new FileSystemException(file.toString(), null, "Read-only file system");
      default -> new FileSystemException(file.toString(), null, "system error " + errno);
    };
  }

  private static int call(
      MethodHandle function, MemorySegment state, long first, long second, MemorySegment third) {
    int result;
    do {
      result = callOnce(function, state, first, second, third);
    } while (result == -EINTR);
    return result;
  }

  /** Returns the result, or the error number with a minus sign. */
  private static int callOnce(
      MethodHandle function, MemorySegment state, long first, long second, MemorySegment third) {
    try {
      int result = (int) function.invokeExact(state, first, second, third);
      return result >= 0 ? result : -state.get(JAVA_INT, 0);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a downcall threw a checked exception", e);
    }
  }
}
