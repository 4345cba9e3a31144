package dev.talus.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "height",
    description = "Adds the ground's height to rows of x,y or x,y,z. No ground is NaN.")
final class HeightCommand implements Callable<Integer> {
  private static final int BATCH = 1024;

  private final Streams streams;

  @Parameters(index = "0", paramLabel = "WORLD", description = "The world.")
  private Path world;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      defaultValue = "-",
      description = "A table of points. Default: standard input.")
  private Path file;

  @Mixin private ProbeOptions probeOptions;

  @Option(names = "--normals", description = "Also adds nx, ny and nz.")
  private boolean normals;

  HeightCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    boolean piped = file.toString().equals("-");
    if (!piped && Files.isDirectory(file)) {
      throw new IOException(file + " is a directory, not a table of points");
    }
    try (World open = World.openReadOnly(world);
        Snapshot now = open.snapshot();
        InputStream in = piped ? streams.in() : Files.newInputStream(file)) {
      answer(
          now,
          probeOptions.adjust(now.defaultProbe()),
          new PointList(in, piped ? "standard input" : file.toString()));
    }
    return ExitCode.OK;
  }

  private void answer(Snapshot now, Probe probe, PointList points) throws IOException {
    List<String> added = normals ? List.of("height", "nx", "ny", "nz") : List.of("height");
    double[] xs = new double[BATCH];
    double[] ys = new double[BATCH];
    float[][] answers = new float[added.size()][BATCH];
    float[] zs = probe.mode() == Probe.Mode.NEAR ? new float[BATCH] : null;
    Footing footing = Footing.of(answers[0]);
    if (normals) {
      footing = footing.withNormals(answers[1], answers[2], answers[3]);
    }
    CsvWriter out = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(streams.out());
    List<List<String>> rows = points.read(xs, ys, zs);
    List<String> header = new ArrayList<>(points.header());
    header.addAll(added);
    out.writeRecord(header);
    for (; !rows.isEmpty(); rows = points.read(xs, ys, zs)) {
      now.ground(probe, xs, ys, zs, footing, 0, rows.size());
      for (int k = 0; k < rows.size(); k++) {
        for (float[] column : answers) {
          rows.get(k).add(Numbers.text(column[k]));
        }
        out.writeRecord(rows.get(k));
      }
      // If a later row is refused, the output ends with a whole line.
      out.flush();
    }
    out.flush();
  }
}
