package dev.talus.viewer.internal.query;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Reply;
import java.util.Map;

/** What a page needs to know before it asks for anything else. */
public final class Overview {
  private Overview() {}

  public static Reply of(Snapshot now, String opening, String name, boolean editable) {
    Grid grid = now.grid();
    return Reply.json(
        Map.of(
            "opening",
            opening,
            "name",
            name,
            "editable",
            editable,
            "revision",
            now.revision(),
            "properties",
            now.properties(),
            "blank",
            now.storedPages() == 0,
            "start",
            StartView.of(now),
            "activeWorlds",
            grid.area().equals(Grid.activeWorlds().area()),
            "grid",
            Map.of(
                "firstI", grid.firstI(),
                "firstJ", grid.firstJ(),
                "columns", grid.columns(),
                "rows", grid.rows(),
                "x", grid.x(grid.firstI()),
                "y", grid.y(grid.firstJ()),
                "stepX", grid.stepX(),
                "stepY", grid.stepY(),
                "fold", grid.fold(),
                "defaultHeight", (double) grid.defaultHeight())));
  }
}
