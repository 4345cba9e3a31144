package dev.talus.viewer;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.viewer.internal.edit.WorldEditor;
import dev.talus.viewer.internal.http.Refusal;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import dev.talus.viewer.internal.query.ChangeFeed;
import dev.talus.viewer.internal.query.Inspector;
import dev.talus.viewer.internal.query.Overview;
import dev.talus.viewer.internal.query.Ruler;
import dev.talus.viewer.internal.query.Tiles;
import dev.talus.viewer.internal.query.TownData;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Answers the page's calls. Each builds its whole reply in memory and closes its snapshot before a
 * byte is sent, so a closed or stalled tab pins nothing.
 */
final class Api {
  /** Bounds the heap that calls take together. */
  private static final int READERS = 4;

  private final LiveWorld live;
  private final Semaphore readers = new Semaphore(READERS, true);

  Api(LiveWorld live) {
    this.live = live;
  }

  Reply answer(String call, Request request) {
    LiveWorld.Opening opening = null;
    try {
      opening = live.current();
      if (!call.equals("world") && !request.text("opening").equals(opening.id())) {
        throw new Refusal(Refusal.REPLACED, "Another world has taken this one's place.");
      }
      return answer(call, request, opening);
    } catch (WorldException e) {
      boolean gone = e.reason() == WorldException.Reason.NOT_A_WORLD;
      if (gone && opening != null) {
        live.discard(opening);
      }
      throw new Refusal(gone ? Refusal.GONE : Refusal.UNAVAILABLE, String.valueOf(e.getMessage()));
    }
  }

  private Reply answer(String call, Request request, LiveWorld.Opening opening) {
    World world = opening.world();
    return switch (call) {
      case "world" ->
          read(world, now -> Overview.of(now, opening.id(), live.name(), opening.editor() != null));
      case "changes" -> read(world, now -> ChangeFeed.since(now, request));
      case "tiles" -> read(world, now -> Tiles.read(now, request));
      case "catalogue" -> read(world, TownData::catalogue);
      case "placements" -> read(world, now -> TownData.placements(now, request));
      case "meshes" -> read(world, now -> TownData.meshes(now, request));
      case "pick" -> read(world, now -> Inspector.pick(now, request));
      case "placement" -> read(world, now -> Inspector.placement(now, request));
      case "probe" -> read(world, now -> Inspector.probe(now, request));
      case "measure" -> read(world, now -> Ruler.measure(now, request));
      case "walk" -> read(world, now -> opening.walkers().move(now, request));
      case "stroke" -> editor(opening).stroke(request);
      case "move" -> editor(opening).move(request);
      case "remove" -> editor(opening).remove(request);
      case "undo" -> editor(opening).undo();
      case "redo" -> editor(opening).redo();
      case "history" -> editor(opening).history();
      default -> throw new Refusal(Refusal.NOT_FOUND, "There is no such call.");
    };
  }

  private Reply read(World world, Function<Snapshot, Reply> query) {
    readers.acquireUninterruptibly();
    try (Snapshot now = world.snapshot()) {
      return query.apply(now);
    } finally {
      readers.release();
    }
  }

  private static WorldEditor editor(LiveWorld.Opening opening) {
    WorldEditor editor = opening.editor();
    if (editor == null) {
      throw new Refusal(
          Refusal.FORBIDDEN,
          "The world is open read-only. Start talus view with --edit to change it.");
    }
    return editor;
  }
}
