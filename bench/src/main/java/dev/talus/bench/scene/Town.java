package dev.talus.bench.scene;

import dev.talus.Mesh;
import dev.talus.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Placed meshes, none of them scaled. */
public record Town(List<Placement> placements) {
  /** As many houses as cover the standard terrain. */
  public static final int HOUSES = 2500;

  public static Town ofDifferentHouses(int houses) {
    SplittableRandom random = new SplittableRandom(8);
    return onLattice(houses, () -> House.random(random));
  }

  public static Town ofOneHouse(int houses) {
    Mesh house = House.standard();
    return onLattice(houses, () -> house);
  }

  /** Turns each house at random, and sets it on a 20 m lattice over the standard terrain. */
  private static Town onLattice(int houses, Supplier<Mesh> house) {
    Heightfield terrain = Heightfield.standard();
    SplittableRandom random = new SplittableRandom(2);
    int side = (int) Math.ceil(Math.sqrt(houses));
    List<Placement> placements = new ArrayList<>();
    for (int n = 0; n < houses; n++) {
      double x = 22 + 20 * (n % side);
      double y = 22 + 20 * (n / side);
      double z = terrain.snapshot.height(x % terrain.extent(), y % terrain.extent());
      placements.add(Placement.of(house.get()).at(x, y, z).withTurn(random.nextDouble(360)));
    }
    return new Town(placements);
  }

  /** The same triangles as one placement at the origin. */
  public Town asOneMesh() {
    DoubleStream.Builder corners = DoubleStream.builder();
    for (Placement placement : placements) {
      double cosine = Math.cos(Math.toRadians(placement.turn()));
      double sine = Math.sin(Math.toRadians(placement.turn()));
      double[] vertices = placement.mesh().vertices();
      for (int vertex : placement.mesh().triangles()) {
        double x = vertices[3 * vertex];
        double y = vertices[3 * vertex + 1];
        corners.add(placement.x() + x * cosine - y * sine);
        corners.add(placement.y() + x * sine + y * cosine);
        corners.add(placement.z() + vertices[3 * vertex + 2]);
      }
    }
    return new Town(List.of(Placement.of(Meshes.weld(corners.build().toArray()))));
  }

  /** The mesh of {@link #asOneMesh}. */
  public Mesh mergedMesh() {
    return asOneMesh().placements.getFirst().mesh();
  }
}
