package dev.talus.io.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.io.TestJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The next job deletes what a killed one has left, and nothing else. */
class LeftoversTest {
  @TempDir Path out;
  @TempDir Path temporary;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void stop() throws InterruptedException {
    for (Process job : started) {
      job.destroyForcibly().waitFor();
    }
  }

  @Test
  void deletesTheFilesOfAKilledJob() throws Exception {
    start("killed").destroyForcibly().waitFor();
    assertThat(entries()).hasSize(2);
    ageAll();
    finish(start("next"));
    assertThat(entries()).containsExactly(out.resolve("next"));
  }

  @Test
  void clearsUpBeforeItRefusesAFileThatHasNoRoom() throws Exception {
    start("killed").destroyForcibly().waitFor();
    ageAll();
    assertThatIOException()
        .isThrownBy(() -> WholeFile.write(out.resolve("huge"), Long.MAX_VALUE, false, _ -> {}))
        .withMessageContaining("its disk has");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void sparesAJobThatHasLongBeenStalled() throws Exception {
    Process stalled = start("stalled");
    ageAll();
    finish(start("next"));
    finish(stalled);
    assertThat(entries()).containsExactlyInAnyOrder(out.resolve("stalled"), out.resolve("next"));
    assertThat(out.resolve("stalled")).hasContent("converted");
  }

  @Test
  void sparesARunningJobThatHasLostItsLock() throws IOException {
    Path file = out.resolve("running");
    WholeFile.write(
        file,
        0,
        false,
        bytes -> {
          // As a zip of the folder would.
          var _ = Files.readAllBytes(entries().getFirst());
          finish(start("next"));
          bytes.write('x');
        });
    assertThat(file).hasContent("x");
  }

  @Test
  void sparesOtherFilesAndWhatLinksLeadTo(@TempDir Path elsewhere) throws Exception {
    Path mine = Files.writeString(out.resolve(".talus-notes.partial"), "mine");
    Path linked = Files.writeString(elsewhere.resolve("map.tif"), "mine");
    start("killed").destroyForcibly().waitFor();
    Files.createSymbolicLink(entries().getLast().resolve("link"), elsewhere);
    ageAll();
    finish(start("next"));
    assertThat(entries()).containsExactlyInAnyOrder(mine, out.resolve("next"));
    assertThat(linked).hasContent("mine");
  }

  /** Returns once the job has both its temporary folder and its unfinished file. */
  private Process start(String name) throws IOException {
    Process job =
        TestJvm.start(
            "-Djava.io.tmpdir=" + temporary, Job.class.getName(), out.resolve(name).toString());
    started.add(job);
    assertThat(job.inputReader(UTF_8).readLine()).isEqualTo("under way");
    return job;
  }

  private static void finish(Process job) throws IOException {
    job.getOutputStream().close();
    assertThat(job.onExit().join().exitValue()).isZero();
  }

  /** Those of the output folder, and then those of the temporary one. */
  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.list(out);
        Stream<Path> folders = Files.list(temporary)) {
      return Stream.concat(files, folders).toList();
    }
  }

  private void ageAll() throws IOException {
    for (Path entry : entries()) {
      Files.setLastModifiedTime(entry, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
    }
  }

  /** Copies a temporary file to its output once its standard input has ended. */
  static final class Job {
    private Job() {}

    public static void main(String[] args) throws IOException {
      try (TemporaryFiles scratch = new TemporaryFiles()) {
        Path converted = Files.writeString(scratch.named("map.tif"), "converted");
        WholeFile.write(
            Path.of(args[0]),
            0,
            false,
            bytes -> {
              System.out.println("under way");
              var _ = System.in.readAllBytes();
              Files.copy(converted, bytes);
            });
      }
    }
  }
}
