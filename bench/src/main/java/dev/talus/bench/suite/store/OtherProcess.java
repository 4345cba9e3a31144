package dev.talus.bench.suite.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Another process on the same world. It ends when its input does, so also with this JVM. */
final class OtherProcess implements AutoCloseable {
  private static final String READY = "ready";

  private final Process process;

  private OtherProcess(String role, Path world) {
    try {
      process = ChildJvm.of(List.of(), OtherProcess.class, role, world.toString()).start();
      awaitReady();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns once it has read every page. It keeps its snapshot. */
  static OtherProcess reading(Path world) {
    return new OtherProcess("read", world);
  }

  static OtherProcess editing(Path world) {
    return new OtherProcess("edit", world);
  }

  void editAtRate(int editsASecond) throws IOException {
    process.getOutputStream().write((editsASecond + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    awaitReady();
  }

  private void awaitReady() throws IOException {
    if (!READY.equals(process.inputReader(UTF_8).readLine())) {
      throw new IOException("the other process failed");
    }
  }

  long pid() {
    return process.pid();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] args) throws Exception {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    if (args[0].equals("read")) {
      read(Path.of(args[1]), orders);
    } else {
      edit(new EditedWorld(Path.of(args[1])), orders);
    }
  }

  private static void read(Path directory, BufferedReader orders) throws IOException {
    try (World world = World.openReadOnly(directory);
        Snapshot now = world.snapshot()) {
      // A process's first look at a page compares all of it with its checksum.
      int side = Math.ceilDiv(now.grid().columns() - 1, Grid.PAGE_CELLS);
      Lattice everyPage = Lattice.of(0, 0, Grid.PAGE_CELLS, Grid.PAGE_CELLS, side, side);
      now.heights(everyPage, new float[everyPage.size()]);
      System.out.println(READY);
      orders.readLine();
    }
  }

  private static void edit(EditedWorld edited, BufferedReader orders) throws Exception {
    EditedWorld.warmUp();
    System.out.println(READY);
    try (ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor()) {
      Future<?> editing = clock.submit(() -> {});
      for (String order; (order = orders.readLine()) != null; ) {
        editing.cancel(false);
        // Waits for an edit that has begun.
        clock.submit(() -> {}).get();
        int rate = Integer.parseInt(order);
        if (rate > 0) {
          long periodNs = TimeUnit.SECONDS.toNanos(1) / rate;
          editing = clock.scheduleAtFixedRate(edited::editPatch, 0, periodNs, TimeUnit.NANOSECONDS);
        }
        System.out.println(READY);
      }
    }
  }
}
