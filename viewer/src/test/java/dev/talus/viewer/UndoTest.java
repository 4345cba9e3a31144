package dev.talus.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Brush;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's edits, beside those of another writer. */
class UndoTest {
  private static final Area ALL = new Area(-40, -40, 100, 100);

  @TempDir Path directory;
  private World other;
  private Viewer viewer;
  private Client page;

  @BeforeEach
  void open() throws IOException {
    other =
        World.create(
            directory,
            Grid.of(100, 100).withFirstIndex(-40, -40).withStep(-1, 1),
            edit -> {
              edit.brushBox(Brush.noise(3, 10, 1), -100, -100, 100, 100);
              edit.setNoData(2, 2, 2, 2);
              edit.fillHoles(-3, -3, 2, 2, true);
              edit.place(
                  Placement.of(Mesh.box(2, 4, 6))
                      .at(10, 10, 5)
                      .withRotation(0.3, 0.1, 0.2, 0.9)
                      .withName("crate"));
            });
    viewer = Viewer.start(directory, 0, true);
    page = new Client(viewer);
  }

  @AfterEach
  void close() {
    viewer.close();
    other.close();
  }

  private static Map<String, Object> stroke(
      String brush, int drag, double x, double y, double radius) {
    Map<String, Object> fields =
        new HashMap<>(Map.of("brush", brush, "drag", drag, "x", x, "y", y, "radius", radius));
    fields.putAll(
        Map.of(
            "amount",
            2,
            "strength",
            1,
            "falloff",
            0,
            "level",
            9,
            "height",
            7,
            "material",
            5,
            "square",
            drag % 2 == 0));
    return fields;
  }

  private void send(String call) {
    page.json(call, Map.of());
  }

  private <T> T read(Function<Snapshot, T> query) {
    try (Snapshot now = other.snapshot()) {
      return query.apply(now);
    }
  }

  private List<Object> everything() {
    float[] heights = new float[ALL.columns() * ALL.rows()];
    int[] materials = new int[heights.length];
    boolean[] holes = new boolean[heights.length];
    return read(
        now -> {
          now.getHeights(ALL.i(), ALL.j(), ALL.columns(), ALL.rows(), heights);
          now.getMaterials(ALL.i(), ALL.j(), ALL.columns() - 1, ALL.rows() - 1, materials);
          now.getHoles(ALL.i(), ALL.j(), ALL.columns() - 1, ALL.rows() - 1, holes);
          return List.of(
              Arrays.toString(heights),
              Arrays.toString(materials),
              Arrays.toString(holes),
              now.placements());
        });
  }

  private float height(double x, double y) {
    return read(now -> now.height(x, y));
  }

  @Test
  void everyEditIsUndoneAndRedoneBitForBit() {
    List<List<Object>> states = new ArrayList<>(List.of(everything()));
    for (String brush :
        List.of("raise", "lower", "smooth", "noise", "flatten", "set", "paint", "close", "hole")) {
      // One drag from the middle over two corners of the grid.
      for (double along : new double[] {0.4, 3.7, 38, -58}) {
        page.json("stroke", stroke(brush, states.size(), along, -along, 5.3));
      }
      states.add(everything());
    }
    page.json("move", Map.of("id", 1, "by", List.of(3, 4, 0), "turn", 30, "follow", true));
    states.add(everything());
    page.json("remove", Map.of("id", 1));
    states.add(everything());
    assertThat(new HashSet<>(states).size()).isEqualTo(states.size());
    assertThat(other.oldestPinnedRevision()).isEmpty();

    for (List<Object> state : states.reversed().subList(1, states.size())) {
      send("undo");
      assertThat(everything().equals(state)).as("state %s", states.indexOf(state)).isTrue();
    }
    for (List<Object> state : states.subList(1, states.size())) {
      send("redo");
      assertThat(everything().equals(state)).as("state %s", states.indexOf(state)).isTrue();
    }
  }

  @Test
  void undoKeepsAnotherWritersChangesBesideAndOnTheStroke() {
    float before = height(20, 20);
    page.json("stroke", stroke("raise", 1, 20, 20, 5));
    other.edit(
        edit -> {
          // In the stroke's box, but outside its circle.
          edit.fillHeights(-25, 25, 1, 1, 77);
          edit.brushCircle(Brush.paint(3), 20, 20, 5);
        });
    send("undo");
    assertThat(height(20, 20)).isEqualTo(before);
    assertThat(height(25, 25)).isEqualTo(77);
    assertThat((int) read(now -> now.material(20, 20))).isEqualTo(3);
  }

  @Test
  void aStepThatAnotherWriterHasTouchedIsRefusedWholeAndDropped() {
    float before = height(-30, 30);
    page.json("stroke", stroke("raise", 1, -30, 30, 3));
    page.json("stroke", stroke("raise", 2, 10, -10, 30));
    other.edit(edit -> edit.fillHeights(-10, -10, 1, 1, 77));
    Cursor seen = read(Snapshot::cursor);
    page.assertRefuses("undo", Map.of(), 409, "another process");
    assertThat(read(Snapshot::cursor)).isEqualTo(seen);

    send("undo");
    assertThat(height(-30, 30)).isEqualTo(before);
    other.edit(edit -> edit.fillHeights(30, 30, 1, 1, 88));
    page.assertRefuses("redo", Map.of(), 409, "not redone");
    assertThat(height(-30, 30)).isEqualTo(88);
  }

  @Test
  void undoKeepsWhatAnotherWriterDidDuringTheDrag() {
    page.json("stroke", stroke("raise", 1, 20, 20, 5));
    other.edit(edit -> edit.fillHeights(-20, 20, 1, 1, 77));
    page.json("stroke", stroke("raise", 1, 20, 20, 5));
    assertThat(height(20, 20)).isEqualTo(79);
    send("undo");
    assertThat(height(20, 20)).isEqualTo(77);
  }

  @Test
  void undoLeavesAPlacementThatAnotherWriterHasChanged() {
    page.json("move", Map.of("id", 1, "by", List.of(1, 0, 0), "turn", 0));
    other.edit(edit -> edit.move(1, edit.placement(1).orElseThrow().withName("theirs")));
    page.assertRefuses("undo", Map.of(), 409, "same placement");

    page.json("remove", Map.of("id", 1));
    Placement theirs = Placement.of(Mesh.box(1, 1, 1));
    other.edit(edit -> edit.put(1, theirs));
    page.assertRefuses("undo", Map.of(), 409, "same placement");
    assertThat(read(now -> now.placement(1)).orElseThrow()).isEqualTo(theirs);
  }

  @Test
  void aTurnKeepsTheTiltAndAFarOriginDoesNotFlingTheMesh() {
    double[] before = read(now -> now.placement(1)).orElseThrow().matrix();
    page.json("move", Map.of("id", 1, "by", List.of(0, 0, 0), "turn", 90));
    double[] after = read(now -> now.placement(1)).orElseThrow().matrix();
    assertThat(new double[] {after[8], after[9], after[10], after[12], after[13]})
        .containsExactly(new double[] {-before[9], before[8], before[10], 10, 10}, within(1e-9));

    Mesh far = Mesh.of(new double[] {1000, 0, 0, 1004, 0, 0, 1004, 2, 0}, new int[] {0, 1, 2});
    other.edit(edit -> edit.place(Placement.of(far)));
    page.json("move", Map.of("id", 2, "by", List.of(0, 0, 0), "turn", 90));
    Box box = read(now -> now.placement(2)).orElseThrow().bounds();
    assertThat(new double[] {box.minX(), box.minY(), box.maxX(), box.maxY()})
        .containsExactly(new double[] {1001, -1, 1003, 3}, within(1e-9));
  }

  @Test
  void strokesThatAreTooLargeOrChangeNothingMakeNoRevision() {
    page.assertRefuses("stroke", stroke("raise", 1, 0, 0, 257), 400, "radius must be");
    page.assertRefuses("stroke", stroke("melt", 1, 0, 0, 5), 400, "no such brush");
    page.assertRefuses("remove", Map.of("id", 9), 409, "no longer there");
    page.json("stroke", stroke("raise", 1, 5000, 0, 5));
    page.json("stroke", stroke("close", 1, 30, 30, 5));
    send("undo");
    assertThat((long) read(Snapshot::revision)).isOne();
  }
}
