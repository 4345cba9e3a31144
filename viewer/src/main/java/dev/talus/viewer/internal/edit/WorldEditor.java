package dev.talus.viewer.internal.edit;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Placement;
import dev.talus.World;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a page's edits, each as one revision on disk. All tabs of a viewer share its history. */
public final class WorldEditor {
  /** How long to wait for another process's edit. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** The labels of the next steps, or null where there is none. */
  private record Labels(@Nullable String undo, @Nullable String redo) {}

  /** Discards an edit. */
  private static final class Abandoned extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final World world;
  private final History history = new History();

  public WorldEditor(World world) {
    this.world = world;
  }

  public synchronized Reply stroke(Request request) {
    Stroke stroke = Stroke.of(request, world.grid());
    Area area = stroke.reach(world.grid());
    if (area.columns() > 0 && area.rows() > 0) {
      commit(
              edit -> {
                int[] before = stroke.channel().read(edit, area);
                stroke.apply(edit);
                int[] after = stroke.channel().read(edit, area);
                return Arrays.equals(before, after)
                    ? Optional.empty()
                    : Optional.of(List.of(before, after));
              })
          .ifPresent(values -> history.add(stroke, area, values.getFirst(), values.getLast()));
    }
    return history();
  }

  public synchronized Reply move(Request request) {
    long id = request.whole("id");
    Shift shift = Shift.of(request);
    commit(
            edit -> {
              Placement before = placement(edit, id);
              Placement after = shift.apply(edit, before);
              edit.move(id, after);
              String label = shift.turn() == 0 ? "move" : "turn";
              return Optional.of(new PlacementStep(label, id, before, after))
                  .filter(_ -> !after.equals(before));
            })
        .ifPresent(history::add);
    return history();
  }

  public synchronized Reply remove(Request request) {
    long id = request.whole("id");
    commit(
            edit -> {
              Placement before = placement(edit, id);
              edit.remove(id);
              return Optional.of(new PlacementStep("remove", id, before, null));
            })
        .ifPresent(history::add);
    return history();
  }

  public synchronized Reply undo() {
    return replay(history.done, history.undone, true);
  }

  public synchronized Reply redo() {
    return replay(history.undone, history.done, false);
  }

  public synchronized Reply history() {
    return Reply.json(new Labels(label(history.done), label(history.undone)));
  }

  /** A step that is refused leaves the history, so that those behind it can be reached. */
  private Reply replay(Deque<Step> from, Deque<Step> to, boolean undo) {
    Step step = from.peekLast();
    if (step != null) {
      boolean applied =
          commit(edit -> Optional.of(step).filter(_ -> step.apply(edit, undo))).isPresent();
      from.removeLast();
      if (!applied) {
        throw new Refusal(
            Refusal.CONFLICT,
            "The step \"%s\" was not %s, because another process has changed the same %s since."
                .formatted(
                    step.label(),
                    undo ? "undone" : "redone",
                    step instanceof TerrainStep ? "ground" : "placement"));
      }
      to.addLast(step);
    }
    return history();
  }

  /** Commits a change unless its result is empty, and returns that result. */
  private <T> Optional<T> commit(Function<Edit, Optional<T>> change) {
    List<T> result = new ArrayList<>();
    try {
      world.edit(PATIENCE, edit -> result.add(change.apply(edit).orElseThrow(Abandoned::new)));
      return Optional.of(result.getFirst());
    } catch (Abandoned _) {
      return Optional.empty();
    }
  }

  private static Placement placement(Edit edit, long id) {
    return edit.placement(id)
        .orElseThrow(
            () -> new Refusal(Refusal.CONFLICT, "Placement " + id + " is no longer there."));
  }

  private static @Nullable String label(Deque<Step> steps) {
    return steps.isEmpty() ? null : steps.getLast().label();
  }
}
