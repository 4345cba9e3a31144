package dev.talus.proptest.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.talus.Encoding;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.World;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The edges of the public encoders. The frozen deltas and SQL tables fix their bytes. */
class EncodingTest {
  private static final Mesh BOX = Mesh.box(1, 2, 3);

  @Test
  void aMeshsHashIsThatOfItsBytes() throws NoSuchAlgorithmException {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(Encoding.of(BOX));
    assertThat(BOX.hash()).isEqualTo(HexFormat.of().formatHex(hash));
  }

  @Test
  void thingsComeBackAndCutBytesAreRefused() {
    Grid grid = Grid.activeWorlds().withDefaultHeight(Float.NaN);
    Placement placement = Placement.of(BOX).withRotation(1, 2, 3, 4).withLayers(-1);
    SortedMap<String, String> properties = new TreeMap<>(Map.of("", "é"));
    assertDecodes(grid, Encoding.of(grid), Encoding::grid);
    assertDecodes(BOX, Encoding.of(BOX), Encoding::mesh);
    assertDecodes(placement, Encoding.of(placement), bytes -> Encoding.placement(bytes, BOX));
    assertDecodes(properties, Encoding.of(properties), Encoding::properties);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Encoding.of(new TreeMap<>(Map.of("a", "x".repeat(65_536)))));
  }

  private static <T> void assertDecodes(T expected, byte[] bytes, Function<byte[], T> decoder) {
    assertThat(decoder.apply(bytes)).isEqualTo(expected);
    for (int length = 1; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatIllegalArgumentException().isThrownBy(() -> decoder.apply(cut));
    }
  }

  @Test
  void aPatchMayReachBeyondTheGrid(@TempDir Path folder) {
    Grid grid = Grid.of(10, 10).withDefaultHeight(3);
    byte[] blank = Encoding.blankPatch(grid);
    World.create(
            folder,
            grid,
            edit -> {
              edit.fillHeights(0, 1, 1, 1, 7);
              Encoding.setPatch(edit, 4, 4, Encoding.ofPatch(edit, -5, -2));
              assertThat(edit.sample(9, 7)).isEqualTo(7);
              assertThat(edit.sample(9, 8)).isEqualTo(3);
              assertThat(Encoding.ofPatch(edit, Integer.MAX_VALUE, 0)).isEqualTo(blank);
              assertThat(Encoding.ofPatch(edit, 0, Integer.MIN_VALUE)).isEqualTo(blank);
            })
        .close();
    assertThat(Encoding.isPatch(blank)).isTrue();
    assertThat(Encoding.isPatch(Arrays.copyOf(blank, 8))).isFalse();
    Framing.wrap(blank).putFloat(1, Float.POSITIVE_INFINITY);
    assertThat(Encoding.isPatch(blank)).isFalse();
  }
}
