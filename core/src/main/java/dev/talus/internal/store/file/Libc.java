package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.talus.internal.page.Memory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The few system calls that Java has no API for. The constants are those of 64-bit Linux, and other
 * systems use only what {@link BackedLocks} needs.
 */
final class Libc {
  static final boolean IS_SUPPORTED = Memory.IS_64_BIT_LINUX;

  static final int O_RDONLY = 0;
  static final int O_RDWR = 2;
  static final int O_PATH = 0x200000;
  static final int EAGAIN = 11;
  static final int EACCES = 13;

  private static final int O_CLOEXEC = IS_SUPPORTED ? 0x80000 : 0;
  private static final int PROT_READ = 1;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_PRIVATE = 2;
  private static final int MAP_FIXED_ANONYMOUS = 0x30;
  private static final int ENOENT = 2;
  private static final int EINTR = 4;
  private static final int EROFS = 30;

  private static @Nullable Libc linked;

  private final MethodHandle open;
  private final MethodHandle fcntl;
  private final MethodHandle flock;
  private final MethodHandle close;
  private final MethodHandle munmap;
  private final MethodHandle mmap;

  /** Null in an old C library. */
  private final @Nullable MethodHandle statx;

  /** All that can get one signature, since linking each further one costs tens of milliseconds. */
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
    flock = call.bindTo(linker.defaultLookup().findOrThrow("flock"));
    close = call.bindTo(linker.defaultLookup().findOrThrow("close"));
    munmap = call.bindTo(linker.defaultLookup().findOrThrow("munmap"));
    MethodHandle longCall =
        linker.downcallHandle(
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    mmap = longCall.bindTo(linker.defaultLookup().findOrThrow("mmap"));
    statx = linker.defaultLookup().find("statx").map(longCall::bindTo).orElse(null);
  }

  /** Whether the calls can be made without a warning from the JVM. */
  static boolean isEnabled() {
    return IS_SUPPORTED && Libc.class.getModule().isNativeAccessEnabled();
  }

  static synchronized Libc get() {
    if (linked == null) {
      linked = new Libc();
    }
    return linked;
  }

  /** Room for the error number of a call, for one thread at a time. */
  static MemorySegment callState(Arena arena) {
    return arena.allocate(Linker.Option.captureStateLayout());
  }

  /** A path as the system wants it. */
  static MemorySegment name(Path file, Arena arena) {
    Charset names = Charset.forName(System.getProperty("sun.jnu.encoding"));
    byte[] bytes = file.toAbsolutePath().toString().getBytes(names);
    return arena.allocate(bytes.length + 1).copyFrom(MemorySegment.ofArray(bytes));
  }

  /** Asks for some fields of a file's status, by its absolute name. Returns false on failure. */
  boolean statx(MemorySegment name, long fields, MemorySegment status) {
    try {
      return statx != null
          && (int) (long) statx.invokeExact(0L, name.address(), 0L, fields, status.address(), 0L)
              == 0;
    } catch (Throwable e) {
      throw unchecked(e);
    } finally {
      Reference.reachabilityFence(name);
      Reference.reachabilityFence(status);
    }
  }

  /** Opens an existing file, and returns a descriptor that child processes do not inherit. */
  int open(Path file, int flags) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = name(file, arena);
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

  /** Returns 0, or the error number. */
  int flock(MemorySegment state, int descriptor, int operation) {
    return -call(flock, state, descriptor, operation, MemorySegment.NULL);
  }

  /** Nothing is written through these descriptors, so closing has no failure to report. */
  void close(int descriptor) {
    release(close, descriptor, 0);
  }

  private static void release(MethodHandle function, long first, long second) {
    try (Arena arena = Arena.ofConfined()) {
      callOnce(function, callState(arena), first, second, MemorySegment.NULL);
    }
  }

  /**
   * Maps part of a file copy-on-write, for which Java would want to open it for writing. The
   * garbage collector unmaps it.
   */
  @SuppressWarnings("restricted")
  MemorySegment mapPrivately(Path file, long offset, long bytes) throws IOException {
    int descriptor = open(file, O_RDONLY);
    long address = mmap(0, bytes, PROT_READ_WRITE, MAP_PRIVATE, descriptor, offset);
    close(descriptor);
    if (address == -1) {
      throw new FileSystemException(file.toString(), null, "it cannot be mapped");
    }
    MappingBudget.PROCESS.mapped();
    return MemorySegment.ofAddress(address)
        .reinterpret(
            bytes,
            Arena.ofAuto(),
            _ -> {
              release(munmap, address, bytes);
              MappingBudget.PROCESS.unmapped();
            });
  }

  /** Has an arena put zeros in a mapping's place, and returns a view that it closes. */
  @SuppressWarnings("restricted")
  MemorySegment zeroOnClose(MemorySegment mapping, Arena arena) {
    return mapping.reinterpret(
        arena,
        _ ->
            mmap(
                mapping.address(),
                mapping.byteSize(),
                PROT_READ,
                MAP_PRIVATE | MAP_FIXED_ANONYMOUS,
                -1,
                0));
  }

  private long mmap(
      long address, long bytes, long protection, long flags, long descriptor, long offset) {
    try {
      return (long) mmap.invokeExact(address, bytes, protection, flags, descriptor, offset);
    } catch (Throwable e) {
      throw unchecked(e);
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
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    return switch (thrown) {
      case Error error -> throw error;
      case RuntimeException exception -> exception;
      default -> new IllegalStateException("a downcall threw a checked exception", thrown);
    };
  }
}
