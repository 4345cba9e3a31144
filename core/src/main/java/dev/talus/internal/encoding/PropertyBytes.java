package dev.talus.internal.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.internal.store.file.StoredText;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Properties as bytes: name and value in turn, sorted by name, each as a {@link StoredText}. */
public final class PropertyBytes {
  private PropertyBytes() {}

  public static byte[] encode(SortedMap<String, String> properties) {
    List<String> texts =
        properties.entrySet().stream()
            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
            .toList();
    int length = 0;
    for (String text : texts) {
      int bytes = StoredText.bytes(text);
      if (bytes > Character.BYTES + Character.MAX_VALUE) {
        throw new IllegalArgumentException("a property's name or value is over 65535 bytes long");
      }
      length += bytes;
    }
    ByteBuffer out = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
    texts.forEach(text -> StoredText.put(out, text));
    return out.array();
  }

  /** Reads all that remains. */
  public static SortedMap<String, String> decode(ByteBuffer in) {
    SortedMap<String, String> properties = new TreeMap<>();
    while (in.hasRemaining()) {
      properties.put(StoredText.get(in), StoredText.get(in));
    }
    return properties;
  }
}
