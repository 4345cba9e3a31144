package dev.talus.io.internal.mesh.obj;

import static java.nio.charset.StandardCharsets.US_ASCII;

import de.javagl.obj.ObjFaces;
import dev.talus.io.internal.mesh.model.ExportedMesh;
import dev.talus.io.internal.text.Metres;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;

/** Writes OBJ. The library words the faces; its vertices are floats, too coarse for maps. */
public final class ObjMeshWriter {
  private ObjMeshWriter() {}

  public static void write(ExportedMesh model, OutputStream file) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(file, US_ASCII));
    for (int at = 0; at < model.vertices.length; at += 3) {
      out.write('v');
      for (int axis = 0; axis < 3; axis++) {
        out.append(' ').write(Metres.text(model.vertices[at + axis]));
      }
      out.write('\n');
    }
    for (ExportedMesh.Part part : model.parts) {
      out.write("usemtl " + part.name() + "\n");
      for (int t = part.first(); t < part.first() + part.count(); t++) {
        int[] corners = Arrays.copyOfRange(model.triangles, 3 * t, 3 * t + 3);
        out.append(ObjFaces.createString(ObjFaces.create(corners, null, null))).write('\n');
      }
    }
    out.flush();
  }
}
