package dev.talus.cli.command;

import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.World;
import dev.talus.cli.console.Numbers;
import dev.talus.cli.console.Streams;
import dev.talus.cli.option.Arguments;
import dev.talus.cli.option.Layers;
import dev.talus.cli.option.ShapeOptions;
import dev.talus.cli.table.Layout;
import dev.talus.cli.table.QueryInputs;
import dev.talus.cli.table.Table;
import dev.talus.cli.table.Table.Added;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "ray",
    description =
        "Adds the distance, point and normal of the first hit to rows of x,y,z,dx,dy,dz,range. A miss is NaN.")
public final class RayCommand implements Callable<Integer> {
  private final Streams streams;

  @Spec private CommandSpec spec;

  @Mixin private QueryInputs inputs;

  @Mixin private ShapeOptions shapes;

  @Option(
      names = "--range",
      paramLabel = "M",
      converter = Arguments.Limit.class,
      description = "For rows without a range. Default: inf.")
  private @Nullable Double range;

  @Option(
      names = "--against",
      paramLabel = "terrain|town|both",
      description = "What can be hit. Default: both.")
  private Rays.Target target = Rays.Target.BOTH;

  @Option(
      names = "--layers",
      paramLabel = "MASK",
      converter = Layers.class,
      description = Layers.FILTER)
  private int layers = Layers.ALL;

  @Option(names = "--ids", description = "Also adds the material and the placement that are hit.")
  private boolean ids;

  @Option(
      names = "--sight",
      description = "Reads rows of x,y,z,x2,y2,z2, and adds only whether the line is blocked.")
  private boolean sight;

  public RayCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (sight && (ids || range != null)) {
      throw new ParameterException(spec.commandLine(), "--sight takes neither --ids nor --range");
    }
    if (sight && shapes.shape() != null) {
      throw new ParameterException(spec.commandLine(), "--sight takes no shape");
    }
    if (range != null && range < 0) {
      throw new ParameterException(spec.commandLine(), "--range cannot be negative");
    }
    try (World open = inputs.openWorld();
        Snapshot now = open.snapshot()) {
      if (sight) {
        look(now);
      } else {
        cast(now);
      }
    }
    return ExitCode.OK;
  }

  private void look(Snapshot now) throws IOException {
    boolean[] blocked = new boolean[Table.BATCH];
    Table.answer(
        streams,
        inputs,
        Layout.sightLines(),
        (in, count) -> {
          Rays lines = Rays.between(in[0], in[1], in[2], in[3], in[4], in[5]);
          now.blocked(lines.withTarget(target).withLayers(layers), blocked, 0, count);
        },
        List.of(new Added("blocked", k -> Boolean.toString(blocked[k]))));
  }

  private void cast(Snapshot now) throws IOException {
    Shape shape = shapes.shape();
    Answers answers = new Answers(shape != null);
    float[] ranges = new float[Table.BATCH];
    Table.answer(
        streams,
        inputs,
        Layout.rays(range),
        (in, count) -> {
          Table.narrow(in[6], ranges, count);
          Rays rays = Rays.of(in[0], in[1], in[2], in[3], in[4], in[5]);
          rays = rays.withRanges(ranges).withTarget(target).withLayers(layers);
          if (shape == null) {
            now.cast(rays, answers.hits, 0, count);
          } else {
            now.sweep(shape, rays, answers.hits, 0, count);
          }
        },
        answers.columns(ids));
  }

  /** The hits of one batch. */
  private static final class Answers {
    private final float[] distances = new float[Table.BATCH];
    private final double[][] points = new double[3][Table.BATCH];
    private final float[][] normals = new float[3][Table.BATCH];
    private final int[] materials = new int[Table.BATCH];
    private final long[] placements = new long[Table.BATCH];

    private final Rays.Hits hits;

    Answers(boolean ofShapes) {
      Rays.Hits common =
          Rays.Hits.of(distances)
              .withPoints(points[0], points[1], points[2])
              .withMaterials(materials)
              .withPlacements(placements);
      hits =
          ofShapes
              ? common.withContactNormals(Vectors.of(normals[0], normals[1], normals[2]))
              : common.withNormals(normals[0], normals[1], normals[2]);
    }

    List<Added> columns(boolean ids) {
      List<Added> columns =
          new ArrayList<>(
              List.of(
                  Added.of("distance", distances),
                  new Added("hit_x", k -> Numbers.micrometres(points[0][k])),
                  new Added("hit_y", k -> Numbers.micrometres(points[1][k])),
                  // Heights are floats, and more digits would show only their rounding.
                  new Added("hit_z", k -> Numbers.text((float) points[2][k])),
                  Added.of("nx", normals[0]),
                  Added.of("ny", normals[1]),
                  Added.of("nz", normals[2])));
      if (ids) {
        columns.add(new Added("material", k -> Table.id(materials[k], Snapshot.NO_MATERIAL)));
        columns.add(new Added("placement", k -> Table.id(placements[k], Placement.NONE)));
      }
      return columns;
    }
  }
}
