package dev.talus.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing a file harms no other file, and leaves nothing behind on the disk or in the heap. */
class ExportSafetyTest {
  private static final ExportOptions PLAIN = ExportOptions.defaults();

  @TempDir Path worldFolder;
  @TempDir Path out;
  private World world;
  private Snapshot now;

  @BeforeEach
  void open() {
    world = World.create(worldFolder, Grid.of(4, 4));
    now = world.snapshot();
  }

  @AfterEach
  void close() {
    now.close();
    world.close();
  }

  @Test
  void keepsAFileThatAppearsDuringTheExport() {
    Path file = out.resolve("map.r32");
    ExportOptions options = PLAIN.withProgress((_, _) -> save(file));
    assertThatIOException()
        .isThrownBy(() -> TerrainFiles.export(now, file, options))
        .withMessageContaining("already exists");
    assertThat(file).hasContent("mine");
    assertThat(out.toFile().list()).containsExactly("map.r32");
  }

  @Test
  void keepsWhatIsSavedIntoAnEmptyFileDuringARender() throws IOException {
    Path file = Files.createFile(out.resolve("map.png"));
    PictureOptions options =
        PictureOptions.defaults().withSize(16).withProgress((_, _) -> save(file));
    assertThatIOException()
        .isThrownBy(() -> Pictures.render(now, file, options))
        .withMessageContaining("already exists");
    assertThat(file).hasContent("mine");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsALinkWhoseFileIsAway() throws IOException {
    Path link = Files.createSymbolicLink(out.resolve("map.r32"), out.resolve("unmounted/map.r32"));
    assertThatIOException()
        .isThrownBy(() -> TerrainFiles.export(now, link, PLAIN))
        .withMessageContaining("not a regular file");
    assertThat(link).isSymbolicLink();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GEOGCS[\"WGS 84\",UNIT[\"Degree\",0.0174532925199433]]",
        "PROJCS[\"State plane\",UNIT[\"Foot_US\",0.3048006096012192]]"
      })
  void refusesAGridThatAnOldProjectionFileWouldRescale(String projection) throws IOException {
    Path file = out.resolve("map.asc");
    Path sidecar = Files.writeString(out.resolve("map.prj"), projection);
    assertThatIOException()
        .isThrownBy(() -> TerrainFiles.export(now, file, PLAIN))
        .withMessageContaining(".prj");
    assertThat(out.toFile().list()).containsExactly("map.prj");

    Files.writeString(sidecar, "PROJCS[\"UTM 13N\",UNIT[\"Meter\",1.0]]");
    TerrainFiles.export(now, file, PLAIN);
    assertThat(file).isNotEmptyFile();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aServerThatIsStoppedDeletesOnlyItsUnfinishedFiles()
      throws IOException, InterruptedException {
    Process server = TestJvm.start(Server.class.getName(), worldFolder.toString(), out.toString());
    try {
      String reusedName = server.inputReader(UTF_8).readLine();
      assertThat(reusedName).endsWith(".partial");
      server.destroy();
      server.waitFor();
      // A JVM that still remembered the finished export would have deleted the reused name.
      assertThat(out.toFile().list())
          .containsExactlyInAnyOrder("finished.r32", reusedName, "awaited.r32", "last.r32");
    } finally {
      server.destroyForcibly();
    }
  }

  private static void save(Path file) {
    try {
      Files.writeString(file, "mine");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Has one export finished, one stuck, one that its shutdown hook awaits and one that it makes.
   */
  record Server(Snapshot now, Path out) {
    public static void main(String[] args) {
      new Server(World.openReadOnly(Path.of(args[0])).snapshot(), Path.of(args[1])).run();
    }

    private void run() {
      List<File> partials = new ArrayList<>();
      export("finished.r32", (_, _) -> partials.addAll(List.of(out.toFile().listFiles())));
      save(partials.getFirst().toPath());

      CompletableFuture<Void> stopping = new CompletableFuture<>();
      CompletableFuture<?> _ = startExport("stuck.r32", new CompletableFuture<>());
      CompletableFuture<?> awaited = startExport("awaited.r32", stopping);
      Runnable shutDown =
          () -> {
            export("last.r32", Progress.NONE);
            stopping.complete(null);
            awaited.join();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(shutDown));
      System.out.println(partials.getFirst().getName());
    }

    /** Returns once the export is under way. It goes on when {@code resume} completes. */
    private CompletableFuture<?> startExport(String name, CompletableFuture<?> resume) {
      CompletableFuture<Void> started = new CompletableFuture<>();
      Progress pause =
          (_, _) -> {
            started.complete(null);
            resume.join();
          };
      CompletableFuture<?> done =
          CompletableFuture.runAsync(() -> export(name, pause), job -> new Thread(job).start());
      started.join();
      return done;
    }

    private void export(String name, Progress progress) {
      try {
        TerrainFiles.export(now, out.resolve(name), PLAIN.withProgress(progress));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
