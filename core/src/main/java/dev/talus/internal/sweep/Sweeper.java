package dev.talus.internal.sweep;

import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.internal.batch.ContactOutputs;
import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.surface.Surface;
import dev.talus.internal.town.PlacedMesh;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps, contacts and nearest surfaces of one revision. A batch is the queries {@code from} up to
 * but not including {@code to}, whose bounds the caller has checked.
 */
public final class Sweeper {
  private final HeightBounds bounds;
  private final Supplier<TownIndex> towns;

  /** The town is asked for before any scratch is borrowed, since that may wait. */
  public Sweeper(HeightBounds bounds, Supplier<TownIndex> towns) {
    this.bounds = bounds;
    this.towns = towns;
  }

  public void sweep(
      ShapeInputs shape, RayInputs rays, Rays.Target target, int from, int to, HitOutputs out) {
    rays.requireAccess();
    out.requireAccess();
    VectorView.requireAccess(shape.rotations);
    TownIndex town = townFor(target);
    try (ShapeBlock block = ShapeBlock.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = Math.min(ShapeBlock.SHAPES, to - at);
        for (int k = 0, n = at; k < count; k++, n++) {
          ShapeQuery query = stand(block.queries[k], rays, n);
          query.aim(
              rays.dx(n, query.x),
              rays.dy(n, query.y),
              rays.dz(n, query.z),
              rays.range(n),
              rays.areSegments());
          query.setShape(shape, n, block.rotation);
        }
        block.sweep(terrainFor(target, rays.layers()), town, count);
        for (int k = 0; k < count; k++) {
          write(town, block.queries[k], block.hits[k], out, at + k);
        }
      }
    }
  }

  public <P> void contacts(
      ShapeInputs shape,
      Positions<P> kind,
      P xs,
      P ys,
      P zs,
      int from,
      int to,
      ContactOutputs out) {
    VectorView.requireAccess(shape.rotations);
    out.hits.requireAccess();
    TownIndex town = townFor(out.target);
    HeightBounds terrain = terrainFor(out.target, out.layers);
    try (ShapeBlock block = ShapeBlock.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = Math.min(ShapeBlock.SHAPES, to - at);
        for (int k = 0, n = at; k < count; k++, n++) {
          ShapeQuery query = block.queries[k];
          query.stand(kind.at(xs, n), kind.at(ys, n), kind.at(zs, n));
          query.layers = out.layers;
          query.ignored = out.ignored == null ? Placement.NONE : out.ignored[n];
          query.setShape(shape, n, block.rotation);
        }
        block.listContacts(terrain, town, count);
        for (int k = 0; k < count; k++) {
          int found = Math.min(out.most, block.findContacts(terrain, town, k));
          out.counts[at + k] = found;
          for (int n = 0, place = (at + k) * out.most; n < found; n++, place++) {
            Contact contact = block.contacts.get(n);
            write(town, block.queries[k], contact, Math.max(0, -contact.gap), out.hits, place);
          }
        }
      }
    }
  }

  /** Takes each ray's origin and range, and not its direction. */
  public void nearest(RayInputs rays, Rays.Target target, int from, int to, HitOutputs out) {
    rays.requireAccess();
    out.requireAccess();
    TownIndex town = townFor(target);
    HeightBounds terrain = terrainFor(target, rays.layers());
    try (ShapeBlock block = ShapeBlock.borrow()) {
      NearestSurface nearest = block.nearest;
      for (int n = from; n < to; n++) {
        ShapeQuery query = stand(block.queries[0], rays, n);
        nearest.find(terrain, town, block.townSearch, query, rays.range(n));
        if (nearest.found) {
          write(town, query, nearest.best, nearest.best.distance, out, n);
          out.setSides(n, nearest.best.alignment() < 0, false);
        } else {
          writeMiss(out, n);
        }
      }
    }
  }

  private static ShapeQuery stand(ShapeQuery query, RayInputs rays, int n) {
    query.stand(rays.x(n), rays.y(n), rays.z(n));
    query.layers = rays.layers();
    query.ignored = rays.ignored(n);
    return query;
  }

  private TownIndex townFor(Rays.Target target) {
    return target == Rays.Target.TERRAIN ? TownIndex.EMPTY : towns.get();
  }

  private @Nullable HeightBounds terrainFor(Rays.Target target, int layers) {
    return target == Rays.Target.TOWN || (layers & PlacedMesh.FIRST_LAYER) == 0 ? null : bounds;
  }

  private void write(TownIndex town, ShapeQuery query, FirstHit hit, HitOutputs out, int at) {
    if (!hit.found) {
      writeMiss(out, at);
      return;
    }
    if (out.points != null) {
      query.collider.locate(hit.best, query.dx, query.dy, query.dz);
    }
    write(town, query, hit.best, hit.best.distance, out, at);
    out.setSides(at, hit.best.alignment() < 0, hit.startedInside());
  }

  private void write(
      TownIndex town, ShapeQuery query, Contact contact, double metres, HitOutputs hits, int at) {
    SurfaceOutputs out = hits.outputs;
    out.heights[at] = (float) metres;
    hits.setPoint(at, query.x + contact.x, query.y + contact.y, query.z + contact.z);
    hits.setNormal(at, contact.facet.nx, contact.facet.ny, contact.facet.nz);
    hits.setContactNormal(at, contact.nx, contact.ny, contact.nz);
    if (out.materials != null) {
      out.materials[at] = FaceIds.material(bounds.cells, town, contact.face);
    }
    if (out.placements != null) {
      out.placements[at] = FaceIds.placement(town, contact.face);
    }
    if (hits.triangles != null) {
      hits.triangles[at] = FaceIds.triangle(town, contact.face);
    }
  }

  private static void writeMiss(HitOutputs hits, int at) {
    SurfaceOutputs out = hits.outputs;
    out.heights[at] = Float.NaN;
    hits.setPoint(at, Double.NaN, Double.NaN, Double.NaN);
    hits.setNormal(at, Double.NaN, Double.NaN, Double.NaN);
    hits.setContactNormal(at, Double.NaN, Double.NaN, Double.NaN);
    hits.setSides(at, false, false);
    if (out.materials != null) {
      out.materials[at] = Surface.NO_MATERIAL;
    }
    if (out.placements != null) {
      out.placements[at] = Placement.NONE;
    }
    if (hits.triangles != null) {
      hits.triangles[at] = HitOutputs.NO_TRIANGLE;
    }
  }

  /** How many nodes of BVHs vector code has tested, by which a test can tell that it ran. */
  public static long vectorNodes() {
    return ShapeBlock.vectorNodes();
  }
}
