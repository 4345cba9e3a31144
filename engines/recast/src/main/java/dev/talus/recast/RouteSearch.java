package dev.talus.recast;

import dev.talus.Box;
import dev.talus.recast.Route.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.Link;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.QueryFilter;
import org.recast4j.detour.RaycastHit;
import org.recast4j.detour.Result;
import org.recast4j.detour.Status;
import org.recast4j.detour.StraightPathItem;

/** One search of a Detour mesh. */
final class RouteSearch {
  private static final QueryFilter FILTER = new DefaultQueryFilter();

  /** Enough polygons for a room or a roof. */
  private static final int SMALL_ISLAND = 64;

  /** A position in Detour's coordinates, and its polygon. */
  @SuppressWarnings("ArrayRecordComponent") // Detour takes arrays, and spots are never compared.
  private record Spot(float[] position, long polygon) {}

  private final NavTiling tiling;
  private final NavMesh mesh;
  private final NavMeshQuery query;

  RouteSearch(NavTiling tiling, NavMesh mesh) {
    this.tiling = tiling;
    this.mesh = mesh;
    query = new NavMeshQuery(mesh);
  }

  Route between(float[] from, float[] to) {
    Spot start = nearest(from);
    Spot goal = nearest(to);
    if (start == null || goal == null) {
      return new Route(start == null ? Outcome.START_OFF_MESH : Outcome.GOAL_OFF_MESH, List.of());
    }
    if (isShutIn(goal, start)) {
      return new Route(Outcome.UNREACHABLE, List.of());
    }
    Result<List<Long>> corridor =
        query.findPath(start.polygon, goal.polygon, start.position, goal.position, FILTER);
    // Detour counts a partial path, which ends as near to the goal as it can, as a success too.
    if (corridor.status != Status.SUCCSESS) {
      return new Route(Outcome.UNREACHABLE, List.of());
    }
    List<StraightPathItem> taut =
        query.findStraightPath(start.position, goal.position, corridor.result, Integer.MAX_VALUE, 0)
            .result;
    List<Spot> spots = new ArrayList<>(List.of(start));
    for (int n = 1; n < taut.size() - 1; n++) {
      spots.add(new Spot(taut.get(n).getPos(), taut.get(n).getRef()));
    }
    spots.add(goal);
    return new Route(Outcome.FOUND, withoutNeedlessCorners(spots));
  }

  /**
   * The nearest point of the mesh, or null if it is further than the mesh keeps from walls and
   * edges. Detour's own choice may be a polygon that merely has its box that near.
   */
  private @Nullable Spot nearest(float[] position) {
    NavMeasures measures = tiling.measures();
    float across = (float) (measures.clearance + measures.cell);
    float up = (float) (measures.head / 2);
    // Detour would go through tile numbers for ever from a position that overflows them.
    Route.Point asked = tiling.toTalus(position);
    if (!tiling.surroundings().intersects(Box.of(asked.x(), asked.y(), asked.x(), asked.y()))) {
      return null;
    }
    List<Long> polygons = new ArrayList<>();
    // Looking a tile up by its position writes to a map of the mesh's.
    synchronized (mesh) {
      query.queryPolygons(
          position, new float[] {across, up, across}, FILTER, (_, _, ref) -> polygons.add(ref));
    }
    Spot nearest = null;
    double least = across;
    for (long polygon : polygons) {
      float[] point = query.closestPointOnPoly(polygon, position).result.getClosest();
      double distance = Math.hypot(point[0] - position[0], point[2] - position[2]);
      if (distance < least && Math.abs(point[1] - position[1]) <= up) {
        nearest = new Spot(point, polygon);
        least = distance;
      }
    }
    return nearest;
  }

  /** Whether a goal is on a small island, for which Detour would search all the rest. */
  private boolean isShutIn(Spot goal, Spot start) {
    List<Long> island = new ArrayList<>(List.of(goal.polygon));
    for (int n = 0; n < island.size(); n++) {
      if (island.get(n) == start.polygon || island.size() > SMALL_ISLAND) {
        return false;
      }
      var place = mesh.getTileAndPolyByRef(island.get(n)).result;
      List<Link> links = place.first.links;
      int at = place.first.polyLinks[place.second.index];
      for (; at != NavMesh.DT_NULL_LINK; at = links.get(at).next) {
        if (!island.contains(links.get(at).ref)) {
          island.add(links.get(at).ref);
        }
      }
    }
    return true;
  }

  /** Detour's path keeps to the polygons that it chose, so it bends at the corners of tiles. */
  private List<Route.Point> withoutNeedlessCorners(List<Spot> spots) {
    Spot last = spots.getFirst();
    List<Route.Point> points = new ArrayList<>(List.of(tiling.toTalus(last.position)));
    for (int n = 1; n < spots.size(); n++) {
      if (n == spots.size() - 1 || !isStraightWay(last, spots.get(n + 1))) {
        last = spots.get(n);
        points.add(tiling.toTalus(last.position));
      }
    }
    return points;
  }

  private boolean isStraightWay(Spot from, Spot to) {
    Result<RaycastHit> ray = query.raycast(from.polygon, from.position, to.position, FILTER, 0, 0);
    if (ray.failed() || ray.result.t < 1) {
      return false;
    }
    // The ray is level, so it may have ended on another storey.
    float[] end =
        query.closestPointOnPoly(ray.result.path.getLast(), to.position).result.getClosest();
    return Math.abs(end[1] - to.position[1]) < tiling.measures().head / 2;
  }
}
