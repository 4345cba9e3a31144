package dev.talus.cli.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Copies a table to standard output with answers added, a batch of rows at a time. */
public final class Table {
  public static final int BATCH = 1024;

  /** A column to add, and its cell for each row of the batch. */
  public record Added(String name, IntFunction<String> cell) {
    public static Added of(String name, float[] values) {
      return new Added(name, k -> Numbers.text(values[k]));
    }
  }

  public interface Query {
    /** {@code columns} are the layout's, as {@link PointList#read} fills them. */
    void answer(double[][] columns, int count);
  }

  private Table() {}

  public static void answer(
      Streams streams, QueryInputs inputs, Layout layout, Query query, List<Added> added)
      throws IOException {
    try (InputStream in = inputs.openTable(streams)) {
      PointList list = new PointList(inputs.decode(in), inputs.tableName(), layout, streams::note);
      DegreeColumns degrees =
          list.layout().inDegrees() ? new DegreeColumns(layout, inputs.geolocation()) : null;
      List<Added> all =
          Stream.concat(degrees == null ? Stream.of() : degrees.added().stream(), added.stream())
              .toList();
      CsvWriter out = writer(streams);
      // A table whose first rows are refused prints nothing, so the header waits for them.
      List<List<String>> unwritten =
          new ArrayList<>(List.of(header(list.header(), all.stream().map(Added::name).toList())));
      list.read(
          (rows, columns) -> {
            if (degrees != null) {
              degrees.convert(columns, rows.size());
            }
            query.answer(columns, rows.size());
            unwritten.forEach(out::writeRecord);
            unwritten.clear();
            for (int k = 0; k < rows.size(); k++) {
              for (Added column : all) {
                rows.get(k).add(column.cell().apply(k));
              }
              out.writeRecord(rows.get(k));
            }
            // A script may be waiting, and if a later row is refused the output ends with a whole
            // line.
            out.flush();
          });
      unwritten.forEach(out::writeRecord);
      out.flush();
    }
  }

  /** For the columns that the library takes as floats. */
  public static void narrow(double[] column, float[] out, int count) {
    for (int k = 0; k < count; k++) {
      out[k] = (float) column[k];
    }
  }

  /** The cell for a material or a placement, which is empty if there is none. */
  public static String id(long id, long none) {
    return id == none ? "" : Long.toString(id);
  }

  public static CsvWriter writer(Streams streams) {
    return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(streams.out());
  }

  /** Whoever reads the output by name must get the answer, and not a column that came in. */
  private static List<String> header(List<String> given, List<String> added) {
    List<String> header = new ArrayList<>(given);
    for (int n = 0; n < header.size(); n++) {
      String name = given.get(n);
      if (added.contains(name)) {
        while (header.contains(name)) {
          name = "input_" + name;
        }
        header.set(n, name);
      }
    }
    header.addAll(added);
    return header;
  }
}
