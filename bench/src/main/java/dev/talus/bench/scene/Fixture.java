package dev.talus.bench.scene;

import dev.talus.bench.harness.Machine;
import dev.talus.bench.harness.Requirement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Real shapes, which are other people's files and so lie outside the project. */
public enum Fixture implements Requirement {
  /** Mont Blanc in 647² samples, from SRTM by way of oargudo/terrain-descriptors. */
  ALPS("dem/alps-montblanc.png"),
  /** The test level of recastnavigation/recastnavigation, of 1,612 triangles. */
  NAV_TEST("meshes/nav_test.obj");

  private final String file;

  Fixture(String file) {
    this.file = "../shared/fixtures/" + file;
  }

  Path path() {
    return Machine.projectRoot().resolve(file);
  }

  @Override
  public Optional<String> missing() {
    return Files.exists(path()) ? Optional.empty() : Optional.of(file + " is missing.");
  }
}
