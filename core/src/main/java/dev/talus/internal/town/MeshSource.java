package dev.talus.internal.town;

import dev.talus.Box;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mesh as a town names it. Its triangles may still be in a file, so a town opens without reading
 * them. Two sources with the same content are equal.
 */
public abstract class MeshSource {
  private @Nullable Object index;

  /** The SHA-256 of {@link TriangleMesh#encode}, in lower-case hexadecimal. */
  public abstract String hash();

  /** This may read a file, and fail as that does. */
  public abstract TriangleMesh load();

  /**
   * The box of each part of the stored index; none for a mesh that has yet to be cut into parts.
   */
  public List<Box> partBounds() {
    return List.of();
  }

  /** The checked bytes of a section of the stored index, or null if it must be built. */
  public byte @Nullable [] indexSection(int section) {
    return null;
  }

  /** The mesh's one index, which all its placements share for as long as the mesh is in use. */
  public final synchronized <T> T index(Class<T> type, Function<MeshSource, T> maker) {
    if (index == null) {
      index = maker.apply(this);
    }
    return type.cast(index);
  }

  @Override
  public final boolean equals(Object other) {
    return this == other || (other instanceof MeshSource mesh && hash().equals(mesh.hash()));
  }

  @Override
  public final int hashCode() {
    return hash().hashCode();
  }
}
