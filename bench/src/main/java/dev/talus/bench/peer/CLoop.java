package dev.talus.bench.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.talus.bench.harness.Requirement;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Heightfield;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fastest form of the hand-written loop in {@code heights.c}, on the standard terrain. */
public final class CLoop {
  public static final Requirement GCC =
      () ->
          Compiled.LIBRARY.isCompiled()
              ? Optional.empty()
              : Optional.of("the C loop needs gcc, which is missing or failed.");

  private static final FunctionDescriptor SIGNATURE =
      FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_INT);

  private static final class Compiled {
    static final CLibrary LIBRARY = new CLibrary("heights.c", List.of());
  }

  private final Heightfield terrain = Heightfield.standard();
  private final CLibrary.Call fastest;

  public CLoop() {
    float[] out = new float[Heightfield.POINTS];
    Map<String, CLibrary.Call> forms = new LinkedHashMap<>();
    for (String name : List.of("plain", "staged", "transposed", "gathered")) {
      if (Compiled.LIBRARY.has(name)) {
        CLibrary.Call form = Compiled.LIBRARY.function(name, SIGNATURE);
        Arrays.fill(out, Float.NaN);
        run(form, out);
        terrain.requireAgreement("the " + name + " C loop", out);
        forms.put(name, form);
      }
    }
    fastest = Trial.fastest("The C loop", forms, form -> run(form, out));
  }

  public void heights(float[] out) {
    run(fastest, out);
  }

  private void run(CLibrary.Call form, float[] out) {
    form.with(
        MemorySegment.ofArray(terrain.heights),
        terrain.size,
        MemorySegment.ofArray(terrain.xs),
        MemorySegment.ofArray(terrain.ys),
        MemorySegment.ofArray(out),
        out.length);
  }
}
