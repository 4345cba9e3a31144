package dev.talus.proptest.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary directory for one try of a property, where JUnit's own is not to be had. */
public record Scratch(Path path) implements AutoCloseable {
  public Scratch() throws IOException {
    this(Files.createTempDirectory("talus-test"));
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(path);
  }
}
