package dev.talus.viewer.internal.query;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a page what is out of date. It names places and ids, and the page asks for what it shows.
 */
public final class ChangeFeed {
  private static final int MOST_AREAS = 1024;
  private static final int MOST_PLACEMENTS = 512;

  /**
   * What has changed after the page's revision.
   *
   * @param areas boxes around the changed patches
   * @param placed what was placed or moved, or null if the page had better read the catalogue again
   * @param properties null unless they have changed
   */
  private record News(
      long revision,
      List<Area> areas,
      @Nullable List<TownData.Entry> placed,
      List<Long> removed,
      @Nullable Map<String, String> properties) {}

  private record Square(int column, int row) {}

  private ChangeFeed() {}

  public static Reply since(Snapshot now, Request request) {
    Changes changes = now.changedSince(new Cursor(now.cursor().world(), request.whole("since")));
    if (changes.startsAfresh()) {
      throw new Refusal(Refusal.REPLACED, "The world has gone back to an earlier revision.");
    }
    long[] placed =
        LongStream.concat(Arrays.stream(changes.placed()), Arrays.stream(changes.moved()))
            .toArray();
    long[] removed = changes.knowsRemoved() ? changes.removed() : new long[0];
    boolean few = changes.knowsRemoved() && placed.length + removed.length <= MOST_PLACEMENTS;
    return Reply.json(
        new News(
            now.revision(),
            areas(changes.patches()),
            few
                ? Arrays.stream(placed)
                    .mapToObj(id -> TownData.Entry.of(id, now.placement(id).orElseThrow().bounds()))
                    .toList()
                : null,
            few ? Arrays.stream(removed).boxed().toList() : List.of(),
            changes.propertiesChanged() ? now.properties() : null));
  }

  /** Joins the patches within squares, which grow until there are few enough. */
  private static List<Area> areas(List<Changes.Patch> patches) {
    Stream<Area> areas = patches.stream().map(Changes.Patch::area);
    for (int side = Grid.PAGE_CELLS / 2; ; side *= 2) {
      Map<Square, Area> joined = new LinkedHashMap<>();
      int cells = side;
      areas.forEach(
          area ->
              joined.merge(
                  new Square(Math.floorDiv(area.i(), cells), Math.floorDiv(area.j(), cells)),
                  area,
                  ChangeFeed::union));
      if (joined.size() <= MOST_AREAS) {
        return List.copyOf(joined.values());
      }
      areas = joined.values().stream();
    }
  }

  private static Area union(Area a, Area b) {
    int i = Math.min(a.i(), b.i());
    int j = Math.min(a.j(), b.j());
    return new Area(
        i,
        j,
        Math.max(a.i() + a.columns(), b.i() + b.columns()) - i,
        Math.max(a.j() + a.rows(), b.j() + b.rows()) - j);
  }
}
