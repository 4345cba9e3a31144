package dev.talus.io.internal.mesh.obj;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.io.internal.mesh.model.ExportedMesh;
import dev.talus.io.internal.text.Metres;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Writes a Wavefront OBJ file, with every digit of its coordinates. */
public final class ObjWriter {
  private ObjWriter() {}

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
        out.write('f');
        for (int corner = 0; corner < 3; corner++) {
          out.write(" " + (model.triangles[3 * t + corner] + 1));
        }
        out.write('\n');
      }
    }
    out.flush();
  }
}
