package dev.talus.proptest.store.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.proptest.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import net.openhft.chronicle.map.ChronicleMap;

/**
 * Chronicle Map as its makers ship it, without Talus's patches. It needs flags that the tests' JVM
 * must not have, so it runs in a child, which the tests share.
 */
public final class StockChronicle {
  /** Chronicle's own flags, which were also those of Talus 0.1.0. */
  public static final List<String> FLAGS =
      List.of(
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
          "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
          "--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow");

  /** Less than the time after which a child is killed. */
  private static final Duration LIFE = Duration.ofMinutes(3);

  private static Jvm child;
  private static Instant retires = Instant.MIN;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(StockChronicle::stop));
  }

  private StockChronicle() {}

  /** Writes each value of a map into the map's folder, in a file named KEY.value. */
  static synchronized void unpack(Path map) throws IOException {
    if (Instant.now().isAfter(retires) || !child.isAlive()) {
      stop();
      List<String> flags = Stream.concat(Jvm.BRIEF_READER.stream(), FLAGS.stream()).toList();
      child = new Jvm(flags, Child.class);
      retires = Instant.now().plus(LIFE);
    }
    assertThat(child.ask(map.toString())).isEqualTo("done");
  }

  private static void stop() {
    try {
      if (child != null) {
        child.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      for (String file; (file = IO.readln()) != null; ) {
        try (ChronicleMap<Long, byte[]> map =
            ChronicleMap.of(Long.class, byte[].class).createPersistedTo(new File(file))) {
          // By key, so that the index is tried as well as the entries.
          for (Long key : map.keySet()) {
            Files.write(Path.of(file).resolveSibling(key + ".value"), map.get(key));
          }
        }
        IO.println("done");
      }
    }
  }
}
