package dev.talus;

import dev.talus.internal.encoding.Decoding;
import dev.talus.internal.encoding.GridBytes;
import dev.talus.internal.encoding.PatchBuffer;
import dev.talus.internal.encoding.PlacementBytes;
import dev.talus.internal.encoding.PropertyBytes;
import dev.talus.internal.town.TriangleMesh;
import java.nio.ByteBuffer;
import java.util.SortedMap;

/**
 * The pieces of a world as bytes, as a {@link Delta} and the SQL tables hold them. It is for
 * keeping a world in a store of your own. To send changes to another program, use a delta.
 *
 * <p>Equal things give equal bytes, in every version of Talus, and nothing is lost. The bytes have
 * no checksum. Decoding throws {@link IllegalArgumentException} if they are not what was asked for.
 */
public final class Encoding {
  /** Samples and cells along each side of an encoded patch. Neighbours share no samples. */
  public static final int PATCH_SIDE = PatchBuffer.SIDE;

  private Encoding() {}

  /**
   * The 16 x 16 heights, materials and holes from sample (i, j) on, in 7 to 1,569 bytes. What lies
   * beyond the grid counts as {@linkplain #blankPatch blank}.
   */
  public static byte[] ofPatch(Terrain terrain, int i, int j) {
    terrain.ensureOpen();
    PatchBuffer patch =
        PatchBuffer.read(terrain.grid().paged, terrain.pages(), i, j, PatchBuffer.ALL);
    terrain.ensureOpen();
    return patch.encode();
  }

  /** A patch as a new world has it: the default height, material 0 and no hole. */
  public static byte[] blankPatch(Grid grid) {
    return PatchBuffer.blank(grid.paged).encode();
  }

  /** Whether {@link #setPatch} would take some bytes. */
  public static boolean isPatch(byte[] bytes) {
    try {
      var _ = patch(bytes);
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private static PatchBuffer patch(byte[] bytes) {
    return Decoding.all(ByteBuffer.wrap(bytes), "a patch", PatchBuffer::decode);
  }

  /** Writes a patch so that its first sample is (i, j), as far as the grid reaches. */
  public static void setPatch(Edit edit, int i, int j, byte[] bytes) {
    edit.ensureOpen();
    patch(bytes).write(edit.grid().paged, edit::draft, i, j, PatchBuffer.ALL);
  }

  /** A grid in 54 bytes. */
  public static byte[] of(Grid grid) {
    return GridBytes.encode(grid.paged);
  }

  /** The bytes of which {@link Mesh#hash} is the hash. */
  public static byte[] of(Mesh mesh) {
    return mesh.data.encode();
  }

  /** All of a placement but its mesh. */
  public static byte[] of(Placement placement) {
    return PlacementBytes.encode(placement.placed);
  }

  /**
   * Properties, in their UTF-8 and 4 bytes each.
   *
   * @throws IllegalArgumentException if a name or a value takes over 65,535 bytes
   */
  public static byte[] of(SortedMap<String, String> properties) {
    return PropertyBytes.encode(properties);
  }

  /** The reverse of {@link #of(Grid)}. */
  public static Grid grid(byte[] bytes) {
    return new Grid(Decoding.all(ByteBuffer.wrap(bytes), "a grid", GridBytes::decode));
  }

  /** The reverse of {@link #of(Mesh)}. */
  public static Mesh mesh(byte[] bytes) {
    return new Mesh(Decoding.all(ByteBuffer.wrap(bytes), "a mesh", TriangleMesh::readUntrusted));
  }

  /** The reverse of {@link #of(Placement)}. */
  public static Placement placement(byte[] bytes, Mesh mesh) {
    return new Placement(
        Decoding.all(
            ByteBuffer.wrap(bytes), "a placement", in -> PlacementBytes.decode(in, mesh.data)));
  }

  /** The reverse of {@link #of(SortedMap)}. */
  public static SortedMap<String, String> properties(byte[] bytes) {
    return Decoding.all(ByteBuffer.wrap(bytes), "properties", PropertyBytes::decode);
  }
}
