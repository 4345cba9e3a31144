package dev.talus.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.StoreException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.bytes.RandomDataOutput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.impl.VanillaChronicleHash;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The one class that knows Chronicle Map, which lays out the file, allots slots and indexes keys.
 *
 * <p>Only a writer that holds the turn calls it, and only to add entries. Chronicle's own locks
 * outlive a killed process, and its checksums and recovery delete pages, so none of them is relied
 * on. With one segment and no removals, the n-th key inserted gets slot n.
 */
final class ChronicleIndex implements AutoCloseable {
  private static final int VALUE_ALIGNMENT = 64;

  private static boolean loaded;

  private final ChronicleMap<Long, byte[]> map;
  private final Path file;

  private ChronicleIndex(ChronicleMapBuilder<Long, byte[]> builder, Path file) throws IOException {
    this.file = file;
    this.map = callAside(() -> builder.createPersistedTo(file.toFile()));
  }

  /** Takes about a second the first time, while Chronicle compiles a class for itself. */
  static synchronized void load() throws IOException {
    if (!loaded) {
      requireJvmFlags();
      System.setProperty("chronicle.analytics.disable", "true");
      System.setProperty("chronicle.announcer.disable", "true");
      withPlainLocale(() -> builder(1).create()).close();
      loaded = true;
    }
  }

  /**
   * Chronicle writes that class's source in the default locale, and a Turkish capital İ or Arabic
   * digits do not compile. Only in such a locale is the default changed, and only meanwhile.
   */
  private static <T> T withPlainLocale(Call<T> call) throws IOException {
    Locale general = Locale.getDefault();
    Locale format = Locale.getDefault(Locale.Category.FORMAT);
    Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    if ("i".toUpperCase(general).equals("I") && String.format(format, "%d", -1).equals("-1")) {
      return callAside(call);
    }
    Locale.setDefault(Locale.ROOT);
    try {
      return callAside(call);
    } finally {
      Locale.setDefault(general);
      Locale.setDefault(Locale.Category.FORMAT, format);
      Locale.setDefault(Locale.Category.DISPLAY, display);
    }
  }

  private static void requireJvmFlags() throws IOException {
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
        throw new StoreException(
            Kind.JVM_SETUP,
            "writing a world needs a full JDK, Talus on the class path and these JVM flags: "
                + flags);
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

  /** Creates a map file that holds the key of the blank page. */
  static MapShape create(Path file, int generation, int capacity) throws IOException {
    int indexOffset;
    long firstValueOffset;
    try (ChronicleIndex index = new ChronicleIndex(builder(capacity), file)) {
      indexOffset = Math.toIntExact(index.hash().segmentHeadersOffset);
      firstValueOffset = index.insert(Row.keyWithoutPage(Row.BLANK_SLOT));
    }
    try (InputStream in = Files.newInputStream(file)) {
      int checksum = Mappings.checksum(in.readNBytes(indexOffset), 0, indexOffset);
      return new MapShape(generation, capacity, indexOffset, firstValueOffset, checksum);
    }
  }

  /** The caller has checked the header, since Chronicle waits a minute on a bad one. */
  static ChronicleIndex open(Path file, MapShape shape) throws IOException {
    return new ChronicleIndex(builder(shape.capacity()), file);
  }

  boolean contains(long key) throws IOException {
    return call(() -> map.containsKey(key));
  }

  /** Adds a key, leaving its value's bytes as they are. Returns the value's offset in the file. */
  long insert(long key) throws IOException {
    return call(
        () -> {
          try (var context = map.queryContext(key)) {
            context.updateLock().lock();
            var absent = context.absentEntry();
            if (absent == null) {
              throw StoreException.damaged(file, "two slots have the key " + key);
            }
            absent.doInsert(new UnwrittenValue());
            Data<byte[]> value = Objects.requireNonNull(context.entry()).value();
            return value.bytes().addressForRead(value.offset()) - hash().bsAddress();
          }
        });
  }

  private VanillaChronicleHash<?, ?, ?, ?> hash() {
    return (VanillaChronicleHash<?, ?, ?, ?>) map;
  }

  @Override
  public void close() throws IOException {
    callAside(
        () -> {
          map.close();
          return map;
        });
  }

  private interface Call<T> {
    T run() throws IOException;
  }

  /**
   * On a thread that nobody interrupts. An interrupt would close Chronicle's channel to the file
   * or, while it loads, the compiler's channels to the class path, for as long as the JVM lives.
   */
  private static <T> T callAside(Call<T> call) throws IOException {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable task =
        () -> {
          try {
            result.complete(call(call));
          } catch (IOException | Error e) {
            result.completeExceptionally(e);
          }
        };
    Thread.ofPlatform().name("talus-chronicle").start(task);
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw (Error) Objects.requireNonNull(e.getCause());
    }
  }

  /** Chronicle fails on an interrupted thread, and meets a full disk as a fault in its mapping. */
  private static <T> T call(Call<T> call) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      return call.run();
    } catch (InternalError e) {
      throw new IOException("a write to the page map failed; the disk may be full", e);
    } catch (RuntimeException e) {
      throw new IOException(
          "the page map failed: " + e.toString().lines().findFirst().orElse(""), e);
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
