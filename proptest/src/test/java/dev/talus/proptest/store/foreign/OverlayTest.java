package dev.talus.proptest.store.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import dev.talus.proptest.support.Mounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A world in the read-only layer of an overlay file system, as in a container image. */
class OverlayTest {
  private static final String MOUNT =
      "mount -t overlay overlay -o \"lowerdir=$0/lower,upperdir=$0/upper,workdir=$0/work\""
          + " \"$0/merged\"";

  @TempDir Path directory;

  @Test
  void editsWorkAndEarlierReadersFollowThem() throws IOException {
    for (String name : List.of("lower", "upper", "work", "merged")) {
      Files.createDirectory(directory.resolve(name));
    }
    World.create(directory.resolve("lower/world"), Versions.GRID, Versions::advance).close();
    List<String> launcher = Mounts.launcher(MOUNT, directory);
    try (Jvm child =
        new Jvm(launcher, Jvm.BRIEF_WRITER, Inside.class, directory.resolve("merged/world"))) {
      assertThat(child.line()).isEqualTo("done");
    }
    try (World image = World.openReadOnly(directory.resolve("lower/world"))) {
      assertThat(image.verify()).isEqualTo(1);
    }
  }

  /** Runs in the mount namespace. */
  static final class Inside {
    private Inside() {}

    public static void main(String[] args) throws Exception {
      Path path = Path.of(args[0]);
      try (Jvm other = new Jvm(Jvm.BRIEF_READER, OtherProcess.class, path);
          World early = World.openReadOnly(path);
          Snapshot held = early.snapshot()) {
        other.ask("open to read");
        assertThat(other.ask("hold")).isEqualTo("1");
        other.tell("await after held");
        try (World writer = World.open(path);
            World between = World.openReadOnly(path)) {
          assertThat(writer.edit(Versions::advance)).isEqualTo(2);
          for (World world : List.of(writer, early, between)) {
            try (Snapshot now = world.snapshot()) {
              assertThat(Versions.requireWhole(now)).isEqualTo(2);
            }
          }
          assertThat(other.line()).isEqualTo("true");
          // This pin is taken through a handle from before the lock file was copied up.
          assertThat(other.ask("hold")).isEqualTo("2");
          for (int n = 0; n < 3; n++) {
            writer.edit(Versions::advance);
          }
          assertThat(other.ask("read held")).isEqualTo("2");
          assertThat(Versions.requireWhole(held)).isEqualTo(1);
          assertThat(writer.compact()).isEqualTo(early.verify());
        }
      }
      System.out.println("done");
    }
  }
}
