package dev.talus.internal.index;

import dev.talus.Box;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A mesh cut into {@link MeshPart}s. The store keeps them as sections of a file, which every
 * process reads in place of building them.
 */
public final class MeshIndex {
  /** Reading or building a part of this many triangles takes milliseconds. */
  private static final int PART_TRIANGLES = 1 << 14;

  private final MeshSource source;
  private final List<Box> bounds;
  private final @Nullable MeshPart[] parts;

  private MeshIndex(MeshSource source) {
    this.source = source;
    if (source.partBounds().isEmpty() && source.load().triangleCount() > PART_TRIANGLES) {
      parts = cut();
      bounds =
          Arrays.stream(parts).map(part -> Objects.requireNonNull(part).mesh.bounds()).toList();
    } else {
      bounds =
          source.partBounds().isEmpty() ? List.of(source.load().bounds()) : source.partBounds();
      parts = new MeshPart[bounds.size()];
    }
  }

  public static MeshIndex of(MeshSource source) {
    return source.index(MeshIndex.class, MeshIndex::new);
  }

  /** An index that the mesh does not keep, for writing. */
  public static MeshIndex toStore(TriangleMesh mesh) {
    return new MeshIndex(mesh);
  }

  /** The box of each part, in the mesh's coordinates. There is at least one. */
  public List<Box> bounds() {
    return bounds;
  }

  public int sections() {
    return MeshPart.SECTIONS * parts.length;
  }

  /** Builds a section, for placements of about some scale. */
  public byte[] encode(int section, double scale) {
    return part(section / MeshPart.SECTIONS).encode(section % MeshPart.SECTIONS, scale);
  }

  /** Reads or builds whatever a query of a placement in some pose would. */
  public void prepare(Pose pose) {
    for (int number = 0; number < parts.length; number++) {
      var _ = part(number).bvh();
      if (pose.isUpright()) {
        var _ = part(number).grid(pose.scaleX());
      }
    }
  }

  synchronized MeshPart part(int number) {
    if (parts[number] == null) {
      byte[] stored = source.indexSection(MeshPart.SECTIONS * number + MeshPart.GEOMETRY);
      if (stored != null) {
        parts[number] = MeshPart.decode(source, number, stored);
      } else {
        System.arraycopy(cut(), 0, parts, 0, parts.length);
      }
    }
    return Objects.requireNonNull(parts[number]);
  }

  /** Always the same way, so that a part which must be built again fits among the stored ones. */
  private MeshPart[] cut() {
    TriangleMesh mesh = source.load();
    int count = mesh.triangleCount();
    int[] shells = Shells.ofTriangles(mesh);
    if (count <= PART_TRIANGLES) {
      return new MeshPart[] {new MeshPart(source, 0, mesh, new int[0], shells)};
    }
    int size = Math.ceilDiv(count, Math.ceilDiv(count, PART_TRIANGLES));
    MedianSplits splits = new MedianSplits(new ItemBoxes(count, mesh::enclose));
    splits.group(0, count, size);
    MeshPart[] all = new MeshPart[Math.ceilDiv(count, size)];
    for (int n = 0; n < all.length; n++) {
      int[] numbers =
          IntStream.range(n * size, Math.min(count, (n + 1) * size))
              .map(splits::item)
              .sorted()
              .toArray();
      all[n] =
          new MeshPart(
              source,
              n,
              mesh.subset(numbers),
              numbers,
              Arrays.stream(numbers).map(t -> shells[t]).toArray());
    }
    return all;
  }
}
