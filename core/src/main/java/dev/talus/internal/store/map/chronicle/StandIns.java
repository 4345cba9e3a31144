package dev.talus.internal.store.map.chronicle;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.reflect.AccessibleObject;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import net.openhft.chronicle.hash.impl.util.Cleaner;

/** What Chronicle calls in place of its own methods. {@code ChroniclePatches} lists them. */
public final class StandIns {
  /** By address, which is all that Chronicle keeps of a mapping. */
  private static final Map<Long, Arena> MAPPINGS = new ConcurrentHashMap<>();

  private StandIns() {}

  /** A map of longs and bytes asks for only one such class. */
  public static <T> T newNativeReference(Class<T> type) {
    return type.cast(new GlobalState());
  }

  /** Talus closes every map, also that of a world which the program has dropped. */
  public static Cleaner createCleaner(Object map, Runnable release) {
    return release::run;
  }

  /** Chronicle looks up many fields of the JDK as it loads, and a map of pages uses none. */
  public static void setAccessible(AccessibleObject member) {
    var _ = member.trySetAccessible();
  }

  /** Chronicle has aligned the start and the size. */
  @SuppressWarnings("MustBeClosedChecker")
  public static long map(FileChannel file, MapMode mode, long start, long size, int pageSize)
      throws IOException {
    Arena arena = Arena.ofShared();
    long address = file.map(mode, start, size, arena).address();
    MAPPINGS.put(address, arena);
    return address;
  }

  public static void unmap(long address, long size) {
    Objects.requireNonNull(MAPPINGS.remove(address)).close();
  }

  /** Under a test, Chronicle does not look for its optional native libraries. */
  public static boolean isJUnitTest0() {
    return true;
  }

  public static AnalyticsFacade instance() {
    return (_, _) -> {};
  }
}
