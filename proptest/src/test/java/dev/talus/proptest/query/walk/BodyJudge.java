package dev.talus.proptest.query.walk;

import dev.talus.Walker;
import dev.talus.proptest.query.Soup;
import dev.talus.proptest.query.Soup.Face;
import dev.talus.proptest.query.Soup.Vec;
import java.util.ArrayList;
import java.util.List;

/** Judges a body's place and path by brute force, over the faces around one position. */
final class BodyJudge {
  private static final double SLACK = 3e-3;

  private final Soup soup = new Soup();
  private final Walker walker;

  BodyJudge(Soup all, Walker walker, Vec centre, double reach) {
    this.walker = walker;
    for (Face face : all.faces) {
      if (spans(face.a().x(), face.b().x(), face.c().x(), centre.x(), reach)
          && spans(face.a().y(), face.b().y(), face.c().y(), centre.y(), reach)
          && face.stopsWalkers()) {
        soup.faces.add(face);
      }
    }
  }

  /** Adds the faces of another judge. */
  BodyJudge with(BodyJudge other) {
    soup.faces.addAll(other.soup.faces);
    return this;
  }

  private static boolean spans(double a, double b, double c, double at, double reach) {
    return Math.min(a, Math.min(b, c)) <= at + reach && Math.max(a, Math.max(b, c)) >= at - reach;
  }

  /**
   * Nothing may be in the body above its step. A tread or a ramp under it raises that by another
   * step at most, and by half as much around its middle.
   */
  boolean overlaps(Vec feet) {
    return new BodyJudge(soup, walker, feet, walker.radius() + 2 * SLACK).overlapsAny(feet);
  }

  private boolean overlapsAny(Vec feet) {
    double radius = walker.radius();
    double knee = feet.z() + walker.step() + SLACK;
    double head = feet.z() + walker.height() - SLACK;
    double ramp = radius * Math.tan(Math.toRadians(walker.steepestSlope()));
    boolean isRaised =
        soup.faces.stream()
            .anyMatch(
                face ->
                    face.normal().z() > 0.5
                        && distance(face, feet, feet.z() + 1e-5, knee) < radius + SLACK);
    return isWithin(feet, radius, isRaised ? knee + Math.max(ramp, walker.step()) : knee, head)
        || isWithin(feet, radius / 2, knee + ramp / 2, head)
        || crosses(new Vec(feet.x(), feet.y(), knee), new Vec(feet.x(), feet.y(), head));
  }

  boolean crosses(Vec from, Vec to) {
    double length = to.minus(from).length();
    return length > 1e-9
        && !new BodyJudge(soup, walker, from, length + SLACK).soup.between(from, to).isEmpty();
  }

  /** Whether ground that is too steep to climb is under the body, up to its step. */
  boolean isBySlope(Vec feet) {
    double flatness = Math.cos(Math.toRadians(walker.steepestSlope()));
    return soup.faces.stream()
        .anyMatch(
            face ->
                face.normal().z() > 1e-6
                    && face.normal().z() < flatness
                    && distance(face, feet, feet.z() - walker.step(), feet.z() + walker.step())
                        < walker.radius());
  }

  private boolean isWithin(Vec feet, double radius, double bottom, double top) {
    return soup.faces.stream().anyMatch(face -> distance(face, feet, bottom, top) < radius - SLACK);
  }

  /** From an axis to the edges of the part of a face between two heights, seen from above. */
  private static double distance(Face face, Vec axis, double bottom, double top) {
    double least = Double.POSITIVE_INFINITY;
    if (!spans(face.a().z(), face.b().z(), face.c().z(), (bottom + top) / 2, (top - bottom) / 2)) {
      return least;
    }
    List<Vec> points = new ArrayList<>();
    Vec[] corners = {face.a(), face.b(), face.c()};
    for (int n = 0; n < 3; n++) {
      Vec a = corners[n];
      Vec edge = corners[(n + 1) % 3].minus(a);
      if (a.z() >= bottom && a.z() <= top) {
        points.add(a);
      }
      for (double z : new double[] {bottom, top}) {
        double share = (z - a.z()) / edge.z();
        if (share > 0 && share < 1) {
          points.add(a.plus(edge.times(share)));
        }
      }
    }
    // The part is convex, so every line between two of its corners lies in it.
    for (Vec a : points) {
      for (Vec b : points) {
        Vec from = new Vec(a.x() - axis.x(), a.y() - axis.y(), 0);
        Vec way = new Vec(b.x() - a.x(), b.y() - a.y(), 0);
        double share = way.dot(way) == 0 ? 0 : Math.clamp(-from.dot(way) / way.dot(way), 0, 1);
        least = Math.min(least, from.plus(way.times(share)).length());
      }
    }
    return least;
  }
}
