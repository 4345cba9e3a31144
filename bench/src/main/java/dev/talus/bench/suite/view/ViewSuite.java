package dev.talus.bench.suite.view;

import dev.talus.Contacts;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.Walker;
import dev.talus.bench.harness.Allocation;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What an engine's layout costs over parallel arrays. */
public final class ViewSuite implements Suite {
  private static final double MOST = 1.3;
  private static final String NORMALS = "SurfaceQueries.normals";
  private static final String PROBES = "Probes.down scene=TOWN";
  private static final String COUNTRY = "Probes.up scene=OPEN_COUNTRY";
  private static final String RAYS = "Raycasts.oblique scene=TERRAIN";

  /** Prints only the figures that JMH does not time. */
  public static void main(String[] args) {
    new ViewSuite().printOtherFigures(new Targets());
  }

  @Override
  public String name() {
    return "views";
  }

  @Override
  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Layout layout : Layout.values()) {
      String arrays = layout == Layout.DOUBLES ? "talusDouble" : "talusFloat";
      rows.add(row("heights", "Heights", layout, "BatchHeights." + arrays + " size=1025"));
    }
    for (Layout layout : List.of(Layout.ARRAY_Y_UP, Layout.BUFFER, Layout.SEGMENT)) {
      rows.add(row("normals", "Normals", layout, NORMALS));
      rows.add(row("probes", "Probes of the town", layout, PROBES));
      rows.add(row("country", "Probes of open country", layout, COUNTRY));
      rows.add(row("rays", "Oblique rays", layout, RAYS));
    }
    rows.add(
        row("smallBatches", "Heights, 16 a call,", Layout.BUFFER, "SmallBatches.talus batch=16"));
    return rows;
  }

  private static Row row(String query, String what, Layout layout, String parallel) {
    return Row.cost(
            (query + "-" + layout).toLowerCase(Locale.ROOT).replace('_', '-'),
            "%s in %s, against parallel arrays".formatted(what, layout.label),
            "ViewQueries.%s layout=%s".formatted(query, layout),
            parallel)
        .atMost(MOST);
  }

  @Override
  public void printOtherFigures(Targets targets) {
    Allocation table = new Allocation(targets);
    Snapshot town = Scene.TOWN.snapshot();
    Segments oblique = Segments.oblique(Scene.TOWN);
    int count = Allocation.POINTS;
    float[] out = new float[oblique.count];
    int[] numbers = new int[oblique.count];
    Vectors at = Layout.BUFFER.of(oblique.from);
    Vectors results = Layout.SEGMENT.of(out, out, out);
    Vectors still = Layout.ARRAY_Y_UP.of(out, out, out);
    Probe probe = Probe.near();
    table.print(
        "`heights`, `normals`, `materials`, `ground` and `land` on views",
        () -> {
          town.heights(at, out, 0, count);
          town.normals(at, results, 0, count);
          town.materials(at, numbers, 0, count);
          town.ground(probe, at, out, 0, count);
          town.land(at, 0.3, out, 0, count);
        });
    Rays rays = Rays.between(at, Layout.DOUBLES.of(oblique.to));
    Rays.Hits hits = Rays.Hits.of(out).withPoints(results);
    Shape ball = Shape.sphere(0.2);
    Contacts contacts = Contacts.of(1, numbers, out).withNormals(results);
    Walker.Bodies bodies = Walker.Bodies.of(Layout.BUFFER.of(oblique.from));
    table.print(
        "`cast`, `sweep`, `contacts` and `move` on views",
        () -> {
          town.cast(rays, hits, 0, count);
          town.sweep(ball, rays, hits, 0, count / 10);
          town.contacts(ball, at, contacts, 0, count / 10);
          town.move(Walker.standard(), bodies, still, 0, count / 10);
        });
  }
}
