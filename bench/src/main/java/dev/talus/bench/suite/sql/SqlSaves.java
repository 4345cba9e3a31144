package dev.talus.bench.suite.sql;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The push after one brush stroke, up to the server's durable commit. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
public class SqlSaves {
  @Param("256")
  public int size;

  @Setup(Level.Invocation)
  public void stroke() throws IOException, SQLException {
    SqlScene.of(size).stroke();
  }

  @Benchmark
  public long save() throws IOException, SQLException {
    return SqlScene.of(size).push();
  }
}
