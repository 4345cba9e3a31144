package dev.talus.proptest.shipping;

import static dev.talus.proptest.shipping.Command.JDK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.World;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that are modules: on the module path, and linked into an image. */
@CampaignOnly
class ModulesTest {
  private static final Path ROOT = Path.of(System.getProperty("talus.root"));
  private static final String CHRONICLE = jars("openhft|javapoet|slf4j");
  private static final String IO_LIBRARIES =
      jars("commons-(io|compress|codec|lang3)-|gson|jgltf|twelvemonkeys|proj4j|aircompressor|pngj");
  private static final List<String> FLAGS =
      List.of("--enable-native-access=dev.talus", "--sun-misc-unsafe-memory-access=allow");

  /** Reads the world and then edits it, or says why it cannot. */
  private static final String EDITOR =
      """
      if (args.length > 0) IO.println(World.kernel());
      try (World world = World.openReadOnly(Path.of("world")); Snapshot now = world.snapshot()) {
        IO.println(now.height(1, 1));
      }
      try (World world = World.open(Path.of("world"))) {
        IO.println("revision " + world.edit(edit -> edit.fillHeights(0, 0, 2, 2, 7)));
      } catch (WorldException e) {
        IO.println(e.reason() + " " + e.getMessage());
      }
      """;

  /** Goes through the libraries that use reflection or resources, which modules restrict. */
  private static final String CONVERTER =
      """
      try (World world = World.open(Path.of("world"))) {
        world.edit(edit -> edit.setProperty("crs", "EPSG:2227"));
        try (Snapshot now = world.snapshot()) {
          IO.println(Geolocation.of(now).isPresent());
          for (String file : List.of("a.tif", "b.asc", "c.png")) {
            TerrainFiles.export(now, Path.of(file), ExportOptions.defaults());
            Path copy = Path.of("from " + file);
            TerrainFiles.importWorld(Path.of(file), copy, ImportOptions.defaults());
          }
          Pictures.render(now, Path.of("map.png"), PictureOptions.defaults());
        }
      }
      double[] far = {5e6, 0, 0, 5e6 + 1, 0, 0, 5e6, 1, 0};
      MeshFiles.write(Mesh.of(far, new int[] {0, 1, 2}), Path.of("far.glb"));
      IO.println(MeshFiles.read(Path.of("far.glb")).triangleCount());
      """;

  @TempDir static Path modules;
  @TempDir Path directory;

  private static String jars(String pattern) {
    return Command.jars(Pattern.compile(pattern).asPredicate());
  }

  private static String path(Object... entries) {
    return Stream.of(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static void javac(Path classes, String modulePath, Path... sources) {
    StringWriter log = new StringWriter();
    PrintWriter out = new PrintWriter(log);
    String[] args =
        Stream.concat(Stream.of("-d", classes, "-p", modulePath), Stream.of(sources))
            .map(Object::toString)
            .toArray(String[]::new);
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(out, out, args))
        .as(log::toString)
        .isZero();
  }

  /** Compiles the descriptors here, so that a build on the class path can run these tests too. */
  @BeforeAll
  static void assemble() throws IOException {
    for (String name : List.of("core", "io")) {
      Path classes = modules.resolve(name);
      PathUtils.copyDirectory(ROOT.resolve(name, "target", "classes"), classes);
      String needed = name.equals("io") ? path(core(), IO_LIBRARIES) : IO_LIBRARIES;
      javac(
          classes,
          path(needed, jars("jspecify")),
          ROOT.resolve(name, "src/main/java/module-info.java"));
    }
  }

  private static Path core() {
    return modules.resolve("core");
  }

  /** Makes a world, and the module {@code app} whose main method has some statements. */
  private Path app(String required, String modulePath, String statements) throws IOException {
    World.create(directory.resolve("world"), Grid.openSim(256)).close();
    Path descriptor = directory.resolve("module-info.java");
    Files.writeString(descriptor, "module app { requires " + required + "; }");
    Path main = directory.resolve("Main.java");
    Files.writeString(
        main,
        "package app; import module java.base; import module "
            + required
            + "; public class Main { public static void main(String[] args) throws Exception {"
            + statements
            + "} }");
    javac(directory.resolve("app"), modulePath, descriptor, main);
    return directory.resolve("app");
  }

  private Command java(Path home, Object... args) throws IOException {
    return Command.run(directory, home, "java", args);
  }

  @ParameterizedTest
  @CsvSource({"core, dev.talus", "io, dev.talus.io"})
  void aModuleExportsOnlyItsApi(String folder, String name) {
    var module = ModuleFinder.of(modules.resolve(folder)).find(name).orElseThrow().descriptor();
    assertThat(module.exports()).map(Object::toString).containsExactly(name);
    assertThat(module.opens()).allMatch(opens -> opens.isQualified());
  }

  @Test
  void aLinkedReaderHasVectorCodeAndIsToldWhatWritingTakes() throws IOException {
    Path app = app("dev.talus", path(core()), EDITOR);
    Path image = directory.resolve("image");
    Command.run(
        directory, JDK, "jlink", "-p", path(app, core()), "--add-modules=app", "--output", image);
    assertThat(java(image, "--list-modules").out())
        .map(module -> module.replaceFirst("@.*", ""))
        .containsOnly("app", "dev.talus", "java.base", "jdk.incubator.vector");

    List<String> out = java(image, "-cp", CHRONICLE, "-m", "app/app.Main", "warm").out();
    assertThat(out.getFirst()).startsWith("vector-");
    assertThat(out)
        .endsWith(
            "21.0",
            "JVM_SETUP writing a world needs a Java runtime that has the module jdk.unsupported");
  }

  @ParameterizedTest
  @CsvSource({"--class-path", "--module-path"})
  void aWriterWorksWithTheFlagThatItIsTold(String chroniclesPlace) throws IOException {
    String ours = path(app("dev.talus", path(core()), EDITOR), core());
    List<String> paths =
        chroniclesPlace.equals("--class-path")
            ? List.of("-p", ours, "-cp", CHRONICLE)
            : List.of("-p", path(ours, CHRONICLE));
    String flag = "--add-modules=jdk.unsupported";
    assertThat(java(JDK, Jvm.BRIEF_READER, paths, "-m", "app/app.Main").out())
        .containsExactly("21.0", "JVM_SETUP writing a world needs the JVM flag " + flag);

    Command writer = java(JDK, Jvm.BRIEF_READER, FLAGS, flag, paths, "-m", "app/app.Main");
    assertThat(writer.out()).containsExactly("21.0", "revision 1");
    assertThat(writer.errors().lines()).allMatch(line -> line.contains("incubator"));
  }

  @Test
  void ioWorksWithEveryJarOnTheModulePath() throws IOException {
    String libraries = path(core(), modules.resolve("io"), IO_LIBRARIES, CHRONICLE);
    String all = path(app("dev.talus.io", libraries, CONVERTER), libraries);
    assertThat(java(JDK, Jvm.BRIEF_READER, FLAGS, "-p", all, "-m", "app/app.Main").out())
        .containsExactly("true", "1");
  }
}
