package dev.talus.internal.town;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A mesh in a pose, and what it counts as. */
public record Placed(Shape shape, Pose pose, boolean ground, boolean wall, String name) {
  private static final int MAX_NAME_CHARS = 1000;

  public Placed {
    if (name.length() > MAX_NAME_CHARS || !new String(name.getBytes(UTF_8), UTF_8).equals(name)) {
      throw new IllegalArgumentException(
          "a placement's name must be up to 1000 characters of valid Unicode");
    }
  }
}
