package dev.talus.bench.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.talus.bench.harness.Requirement;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Embree 4, and calls it through {@code embree.c}. Scenes last as long as the JVM. */
final class EmbreeDriver {
  static final Requirement INSTALLED = EmbreeDriver::missing;

  private static final String VARIABLE = "EMBREE_HOME";

  private static final class Compiled {
    static final Optional<CLibrary> LIBRARY = home().map(EmbreeDriver::compile);
  }

  private EmbreeDriver() {}

  private static Optional<Path> home() {
    String chosen = System.getenv(VARIABLE);
    Stream<String> homes =
        chosen != null
            ? Stream.of(chosen)
            : Stream.of(
                System.getProperty("user.home") + "/.cache/talus/embree", "/usr/local", "/usr");
    return homes
        .map(home -> Path.of(home).toAbsolutePath())
        .filter(home -> Files.exists(home.resolve("include/embree4/rtcore.h")))
        .findFirst();
  }

  private static CLibrary compile(Path home) {
    Path lib = home.resolve("lib");
    return new CLibrary(
        "embree.c",
        List.of("-I" + home.resolve("include"), "-L" + lib, "-Wl,-rpath," + lib, "-lembree4"));
  }

  private static Optional<String> missing() {
    if (Compiled.LIBRARY.isEmpty()) {
      return Optional.of(
          "Embree 4 was not found. Install it with `micromamba create -p ~/.cache/talus/embree -c"
              + " conda-forge embree=4.4.1`, or set "
              + VARIABLE
              + " to the folder that holds its `include` and `lib`.");
    }
    return Compiled.LIBRARY.get().isCompiled()
        ? Optional.empty()
        : Optional.of("Embree's driver needs gcc, which is missing or failed.");
  }

  static CLibrary.Call function(String name, FunctionDescriptor signature) {
    return Compiled.LIBRARY.orElseThrow().function(name, signature);
  }

  static MemorySegment newScene() {
    return (MemorySegment) function("new_scene", FunctionDescriptor.of(ADDRESS)).with();
  }

  /** Takes three indices a triangle, or four a quad. */
  static void addMesh(MemorySegment scene, float[] vertices, int[] indices, int corners) {
    function(
            "add_mesh",
            FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT))
        .with(
            scene,
            MemorySegment.ofArray(vertices),
            vertices.length / 3,
            MemorySegment.ofArray(indices),
            indices.length / corners,
            corners);
  }

  static void addGrid(MemorySegment scene, float[] vertices, int size) {
    function("add_grid", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT))
        .with(scene, MemorySegment.ofArray(vertices), size);
  }

  /** Takes twelve floats an instance: the three rows of its transform. */
  static void addInstances(MemorySegment scene, MemorySegment of, float[] transforms) {
    function("add_instances", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, ADDRESS, JAVA_INT))
        .with(scene, of, MemorySegment.ofArray(transforms), transforms.length / 12);
  }

  static void commit(MemorySegment scene) {
    int error = (int) function("commit", FunctionDescriptor.of(JAVA_INT, ADDRESS)).with(scene);
    if (error != 0) {
      throw new IllegalStateException("Embree failed with error " + error);
    }
  }
}
