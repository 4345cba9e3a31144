package dev.talus.proptest.sql;

import static dev.talus.io.SqlRegionException.Reason.UNSUITABLE;
import static dev.talus.proptest.sql.SqlDatabase.assertRefused;
import static dev.talus.proptest.sql.SqlWorlds.FORCED;
import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static dev.talus.proptest.sql.SqlWorlds.raise;
import static dev.talus.proptest.sql.SqlWorlds.rough;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Delta;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.support.Campaign;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What a catch-up does to a follower's properties. */
@Campaign
@ParameterizedClass
@MethodSource("dev.talus.proptest.sql.SqlEngine#inThisRun")
class SqlPropertiesTest {
  @Parameter SqlEngine engine;
  @TempDir Path folder;
  private SqlRegion region;
  @AutoClose private World source;
  @AutoClose private World follower;

  @BeforeEach
  void pullAWorldWithProperties() throws Exception {
    region = engine.newDatabase(folder).region("harbour");
    source = rough(folder.resolve("source"), 32);
    push(Map.of("a", "1", "b", "1", "c", "1"));
    follower = pulled(region, folder, PLAIN);
  }

  @Test
  void theRecordOfAReplicaStaysWithIt() throws IOException {
    push(Map.of("a", "2", Delta.PROPERTY, "its own"));
    try (World fresh = pulled(region, folder, PLAIN);
        Snapshot now = fresh.snapshot()) {
      assertThat(now.properties()).containsOnlyKeys("a", "sql.pulled");
    }
  }

  private void push(Map<String, String> properties) throws IOException {
    source.edit(
        edit -> {
          List.copyOf(edit.properties().keySet()).forEach(edit::removeProperty);
          properties.forEach(edit::setProperty);
        });
    region.push(source, PLAIN);
  }

  private Map<String, String> followed() {
    try (Snapshot now = follower.snapshot()) {
      Map<String, String> properties = new TreeMap<>(now.properties());
      properties.remove("sql.pulled");
      return properties;
    }
  }

  /** Writes the record as 0.1.0 did: six words, the fourth being the revision that wrote it. */
  private void recordAsTheFirstRelease() {
    try (Snapshot now = follower.snapshot()) {
      String[] words = now.properties().get("sql.pulled").split("[ \t]", -1);
      words[3] = Long.toString(now.revision() + 1);
      String record = String.join(" ", Arrays.copyOf(words, 6));
      follower.edit(edit -> edit.setProperty("sql.pulled", record));
    }
  }

  @Test
  void ownPropertiesStayAndThoseThatTheSourceRemovedGo() throws Exception {
    follower.edit(edit -> edit.setDefaultProbe(Probe.primary().withWidth(0.75)));
    for (SqlOptions options : List.of(PLAIN, PLAIN, FORCED)) {
      raise(source, 1, 1);
      push(Map.of("a", "2", "d", "1"));
      region.catchUp(follower, options);
      assertThat(followed())
          .containsAllEntriesOf(Map.of("a", "2", "d", "1", "probe.width", "0.75"))
          .doesNotContainKeys("b", "c");
      assertThat(region.catchUp(follower, options).changed()).isFalse();
    }
  }

  @Test
  void localChangesStayUnlessForced() throws Exception {
    follower.edit(
        edit -> {
          edit.setProperty("a", "mine");
          edit.setProperty("b", "mine");
          edit.removeProperty("c");
        });
    push(Map.of("a", "1", "b", "2", "c", "1"));
    assertThat(region.catchUp(follower, PLAIN).notes())
        .singleElement()
        .asString()
        .contains("'b' has changed both");
    assertThat(followed()).isEqualTo(Map.of("a", "mine", "b", "mine"));
    region.catchUp(follower, FORCED);
    assertThat(followed()).isEqualTo(Map.of("a", "1", "b", "2", "c", "1"));
  }

  @Test
  void aFollowerOfTheFirstReleaseIsMergedToo() throws Exception {
    recordAsTheFirstRelease();
    push(Map.of("a", "2", "b", "1"));
    region.catchUp(follower, PLAIN);
    assertThat(followed()).isEqualTo(Map.of("a", "2", "b", "1"));

    recordAsTheFirstRelease();
    follower.edit(edit -> edit.setProperty("own", "1"));
    region.catchUp(follower, PLAIN);
    push(Map.of("a", "2"));
    region.catchUp(follower, PLAIN);
    assertThat(followed()).isEqualTo(Map.of("a", "2", "own", "1"));

    // Both sides change before the record has a base, so nothing tells whose "own" is.
    recordAsTheFirstRelease();
    follower.edit(edit -> edit.setProperty("own", "2"));
    push(Map.of("a", "3"));
    assertThat(region.catchUp(follower, PLAIN).notes()).hasSize(2);
    assertThat(followed()).isEqualTo(Map.of("a", "3", "own", "2"));
  }

  @Test
  void propertiesThatFillTheWorldAreFollowedOrRefusedButNeverDropped() throws Exception {
    Map<String, String> full = Map.of("a", "x".repeat(31_490));
    push(full);
    region.catchUp(follower, PLAIN);
    assertThat(followed()).isEqualTo(full);
    push(Map.of("b", "1"));
    region.catchUp(follower, PLAIN);
    assertThat(followed()).isEqualTo(Map.of("b", "1"));

    follower.edit(edit -> edit.setProperty("own", "y".repeat(1000)));
    push(full);
    assertRefused(() -> region.catchUp(follower, PLAIN), UNSUITABLE, "together");
    assertThat(followed()).containsOnlyKeys("b", "own");
  }
}
