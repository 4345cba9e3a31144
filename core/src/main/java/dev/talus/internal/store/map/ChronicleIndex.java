package dev.talus.internal.store.map;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.bytes.RandomDataOutput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.impl.VanillaChronicleHash;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.map.internal.AnalyticsHolder;
import org.jspecify.annotations.Nullable;

/**
 * The one class that knows Chronicle Map, which lays out the file, allots slots and indexes keys.
 *
 * <p>Only a writer that holds the write lock calls it, and only to add entries. Chronicle's own
 * locks outlive a killed process, and its checksums and recovery delete pages, so none of them is
 * relied on. With one segment and no removals, the n-th key inserted gets slot n.
 */
public final class ChronicleIndex implements AutoCloseable {
  private static final int VALUE_ALIGNMENT = 64;

  private static boolean loaded;

  private final ChronicleMap<Long, byte[]> map;
  private final Folder folder;
  private final String name;
  private @Nullable Closeable lock;

  private ChronicleIndex(Folder folder, String name, int capacity) {
    this.folder = folder;
    this.name = name;
    File file = new KeyedFile(folder.resolve(name), folder.key(name));
    this.map = callAside(() -> builder(capacity).createPersistedTo(file), folder::failure);
  }

  /**
   * Chronicle resolves a file's path, and shares one handle among all maps with the same path. Both
   * would lead into another world once the folder has been swapped.
   */
  private static final class KeyedFile extends File {
    private static final long serialVersionUID = 1;

    private final transient Object key;

    KeyedFile(Path path, Object key) {
      super(path.toString());
      this.key = key;
    }

    @Override
    public File getCanonicalFile() {
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof KeyedFile file && key.equals(file.key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }
  }

  /** Takes about a second the first time, while Chronicle compiles a class for itself. */
  public static synchronized void load() {
    if (!loaded) {
      requireJvmFlags();
      Map<String, @Nullable String> hosts = new HashMap<>();
      try {
        switches().forEach((name, value) -> hosts.put(name, System.setProperty(name, value)));
        withPlainLocale(
                () -> {
                  // Reads its switch now, and would otherwise do so with the first file.
                  AnalyticsHolder.instance();
                  return builder(1).create();
                })
            .close();
      } finally {
        hosts.forEach(ChronicleIndex::restoreProperty);
      }
      loaded = true;
    }
  }

  /** The system properties that Chronicle reads once, as it loads. It can be told no other way. */
  private static Map<String, String> switches() {
    return Map.of(
        "chronicle.analytics.disable",
        "true",
        "chronicle.announcer.disable",
        "true",
        // Unless given a file to load into the system properties, Chronicle looks for one. This is
        // the null device, which is empty.
        "system.properties",
        System.getProperty("system.properties", ProcessBuilder.Redirect.DISCARD.file().getPath()));
  }

  private static void restoreProperty(String name, @Nullable String value) {
    if (value == null) {
      System.clearProperty(name);
    } else {
      System.setProperty(name, value);
    }
  }

  /**
   * Chronicle writes that class's source in the default locale, and a Turkish capital İ or Arabic
   * digits do not compile. Only in such a locale is the default changed, and only meanwhile.
   */
  private static <T> T withPlainLocale(Call<T> call) {
    Locale general = Locale.getDefault();
    Locale format = Locale.getDefault(Locale.Category.FORMAT);
    Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    if ("i".toUpperCase(general).equals("I") && String.format(format, "%d", -1).equals("-1")) {
      return callAside(call, Failures::io);
    }
    Locale.setDefault(Locale.ROOT);
    try {
      return callAside(call, Failures::io);
    } finally {
      Locale.setDefault(general);
      Locale.setDefault(Locale.Category.FORMAT, format);
      Locale.setDefault(Locale.Category.DISPLAY, display);
    }
  }

  public static void requireJvmFlags() {
    Module self = ChronicleIndex.class.getModule();
    Module base = Object.class.getModule();
    Module compiler = ModuleLayer.boot().findModule("jdk.compiler").orElse(null);
    if (compiler == null
        || !compiler.isExported("com.sun.tools.javac.file", self)
        || !base.isOpen("java.lang", self)
        || !base.isOpen("java.lang.reflect", self)
        || !base.isExported("sun.nio.ch", self)) {
      try (InputStream args = ChronicleIndex.class.getResourceAsStream("/dev/talus/talus.args")) {
        String flags =
            new String(Objects.requireNonNull(args).readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith("--"))
                .collect(Collectors.joining(" "));
        throw new WorldException(
            Reason.JVM_SETUP,
            "writing a world needs a full JDK, Talus on the class path and these JVM flags: "
                + flags);
      } catch (IOException e) {
        throw Failures.io(e);
      }
    }
  }

  private static ChronicleMapBuilder<Long, byte[]> builder(int capacity) {
    return ChronicleMapBuilder.of(Long.class, byte[].class)
        .actualSegments(1)
        .allowSegmentTiering(false)
        .entries(capacity)
        .entriesPerSegment(capacity)
        .actualChunksPerSegmentTier(capacity)
        .averageValueSize(PageLayout.BYTES)
        .actualChunkSize(PageLayout.STRIDE)
        .maxChunksPerEntry(1)
        .entryAndValueOffsetAlignment(VALUE_ALIGNMENT)
        .checksumEntries(false)
        .sparseFile(true)
        .skipCloseOnExitHook(true);
  }

  /** Turns an empty file into a map that holds the key of its first slot. */
  static MapShape create(Folder folder, int number, int capacity, int firstSlot) {
    String name = FileNames.pages(number);
    int indexOffset;
    long firstValueOffset;
    try (ChronicleIndex index = new ChronicleIndex(folder, name, capacity)) {
      indexOffset = Math.toIntExact(index.hash().segmentHeadersOffset);
      firstValueOffset = index.insert(Row.keyWithoutPage(firstSlot));
    }
    int checksum = Checksums.crc32c(folder.read(name, indexOffset), 0, indexOffset);
    return new MapShape(number, capacity, indexOffset, firstValueOffset, checksum, firstSlot);
  }

  /** The caller has checked the header, since Chronicle waits a minute on a bad one. */
  static ChronicleIndex open(Folder folder, MapShape shape) {
    String name = shape.name();
    ChronicleIndex index = new ChronicleIndex(folder, name, shape.capacity());
    try {
      // Chronicle's own lock, which keeps its recovery off a live map, goes with any other handle.
      index.lock = folder.tryLockShared(name);
      return index;
    } catch (IOException e) {
      index.close();
      throw folder.failure(e);
    }
  }

  boolean contains(long key) {
    return call(() -> map.containsKey(key), folder::failure);
  }

  /** Adds a key, leaving its value's bytes as they are. Returns the value's offset in the file. */
  long insert(long key) {
    return call(
        () -> {
          try (var context = map.queryContext(key)) {
            context.updateLock().lock();
            var absent = context.absentEntry();
            if (absent == null) {
              throw Failures.damaged(folder.path(name), "two slots have the key " + key);
            }
            absent.doInsert(new UnwrittenValue());
            Data<byte[]> value = Objects.requireNonNull(context.entry()).value();
            return value.bytes().addressForRead(value.offset()) - hash().bsAddress();
          }
        },
        folder::failure);
  }

  private VanillaChronicleHash<?, ?, ?, ?> hash() {
    return (VanillaChronicleHash<?, ?, ?, ?>) map;
  }

  @Override
  public void close() {
    callAside(
        () -> {
          try (Closeable _ = lock) {
            map.close();
          }
          return map;
        },
        folder::failure);
  }

  private interface Call<T> {
    T run() throws IOException;
  }

  /**
   * On a thread that nobody interrupts. An interrupt would close Chronicle's channel to the file
   * or, while it loads, the compiler's channels to the class path, for as long as the JVM lives.
   */
  private static <T> T callAside(Call<T> call, Function<IOException, WorldException> naming) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable task =
        () -> {
          try {
            result.complete(call(call, naming));
          } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
          }
        };
    Thread.ofPlatform().name("talus-chronicle").start(task);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw (Error) Objects.requireNonNull(e.getCause());
    }
  }

  /** Chronicle fails on an interrupted thread, and meets a full disk as a fault in its mapping. */
  private static <T> T call(Call<T> call, Function<IOException, WorldException> naming) {
    boolean interrupted = Thread.interrupted();
    try {
      return call.run();
    } catch (WorldException e) {
      throw e;
    } catch (IOException e) {
      throw naming.apply(e);
    } catch (InternalError e) {
      throw naming.apply(
          new IOException("a write to the page map failed; the disk may be full", e));
    } catch (RuntimeException e) {
      String cause = e.toString().lines().findFirst().orElse("");
      throw naming.apply(new IOException("the page map failed: " + cause, e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Has a page's size, and writes nothing. */
  private static final class UnwrittenValue extends AbstractData<byte[]> {
    @Override
    public long size() {
      return PageLayout.BYTES;
    }

    @Override
    @SuppressWarnings("rawtypes") // Chronicle declares the raw type.
    public void writeTo(RandomDataOutput target, long targetOffset) {}

    @Override
    public RandomDataInput bytes() {
      throw new UnsupportedOperationException();
    }

    @Override
    public long offset() {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] get() {
      throw new UnsupportedOperationException();
    }

    @Override
    public byte[] getUsing(byte @Nullable [] using) {
      throw new UnsupportedOperationException();
    }
  }
}
