package dev.talus.cli.option;

import dev.talus.Collision;
import dev.talus.Edit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.cli.console.Numbers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options that describe a placement. What is left out stays as it is. */
public final class PlacementOptions {
  record Quaternion(double x, double y, double z, double w) {}

  record Scale(double x, double y, double z) {}

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--at",
      paramLabel = "X,Y[,Z]",
      converter = Arguments.OptionalZ.class,
      description = "Where the model's origin goes.")
  private Arguments.@Nullable Position at;

  @Option(
      names = "--on",
      paramLabel = "MODE",
      description = "Counts Z from ground level under primary, down, up or upav.")
  private Probe.@Nullable Mode on;

  @Option(names = "--turn", paramLabel = "DEG", description = "Anticlockwise, seen from above.")
  private @Nullable Double turn;

  @Option(
      names = "--rotate",
      paramLabel = "X,Y,Z[,W]",
      converter = RotationConverter.class,
      description = "Instead of a turn: degrees about x, then y, then z; or a quaternion.")
  private @Nullable Quaternion rotation;

  @Option(
      names = "--scale",
      paramLabel = "S|X,Y,Z",
      converter = ScaleConverter.class,
      description = "Metres to a unit of the model. Of three factors, a negative one mirrors.")
  private @Nullable Scale scale;

  @Option(
      names = "--collision",
      paramLabel = "ground|wall|both",
      description = "What the mesh counts as.")
  private @Nullable Collision collision;

  @Option(
      names = "--layers",
      paramLabel = "MASK",
      converter = Layers.class,
      description = "A bit for each layer that it is on, such as 5 or 0b101.")
  private @Nullable Integer layers;

  @Option(names = "--name", paramLabel = "TEXT", description = "A label.")
  private @Nullable String name;

  static final class RotationConverter implements ITypeConverter<Quaternion> {
    @Override
    public Quaternion convert(String text) {
      double[] n =
          Arguments.plainNumbers(
              text, 3, 4, "three angles such as 30,0,90 or a quaternion X,Y,Z,W");
      if (n.length == 4) {
        return new Quaternion(n[0], n[1], n[2], n[3]);
      }
      double[] sin = new double[3];
      double[] cos = new double[3];
      for (int axis = 0; axis < 3; axis++) {
        double half = StrictMath.toRadians(n[axis] % 720 / 2);
        sin[axis] = StrictMath.sin(half);
        cos[axis] = StrictMath.cos(half);
      }
      return new Quaternion(
          sin[0] * cos[1] * cos[2] - cos[0] * sin[1] * sin[2],
          cos[0] * sin[1] * cos[2] + sin[0] * cos[1] * sin[2],
          cos[0] * cos[1] * sin[2] - sin[0] * sin[1] * cos[2],
          cos[0] * cos[1] * cos[2] + sin[0] * sin[1] * sin[2]);
    }
  }

  static final class ScaleConverter implements ITypeConverter<Scale> {
    @Override
    public Scale convert(String text) {
      String form = "one factor above 0, or three such as 2,1,-1";
      double[] n = Arguments.plainNumbers(text, 1, 3, form);
      if (n.length == 2 || (n.length == 1 && n[0] < 0)) {
        throw new TypeConversionException("'" + text + "' is not " + form);
      }
      return n.length == 1 ? new Scale(n[0], n[0], n[0]) : new Scale(n[0], n[1], n[2]);
    }
  }

  public boolean isEmpty() {
    return Stream.<@Nullable Object>of(at, on, turn, rotation, scale, collision, layers, name)
        .allMatch(option -> option == null);
  }

  /** Refuses what is wrong whatever the world and the mesh, before either is read. */
  public void check() {
    if (on == Probe.Mode.NEAR) {
      throw new ParameterException(
          spec.commandLine(),
          "--on takes primary, down, up or upav: near needs an altitude to start from");
    }
    if (turn != null && rotation != null) {
      throw new ParameterException(spec.commandLine(), "--turn does not go with --rotate");
    }
    try {
      var _ = adjust(Placement.of(Mesh.box(1, 1, 1)));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** A placement with all that was given. The edit has the ground that it may be put on. */
  public Placement adjust(Placement placement, Edit edit) {
    Placement adjusted = adjust(placement);
    if (on == null) {
      return adjusted;
    }
    double x = adjusted.x();
    double y = adjusted.y();
    float ground = edit.ground(edit.defaultProbe().withMode(on), x, y);
    if (Float.isNaN(ground)) {
      throw new IllegalArgumentException(
          "there is no ground at %s: leave out --on to make Z an altitude"
              .formatted(Numbers.point(x, y)));
    }
    return adjusted.at(x, y, ground + z(0));
  }

  private Placement adjust(Placement placement) {
    Placement next = placement;
    next = at == null ? next : next.at(at.x(), at.y(), z(next.z()));
    next = turn == null ? next : next.withTurn(turn);
    if (rotation != null) {
      next = next.withRotation(rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }
    next = scale == null ? next : next.withScale(scale.x(), scale.y(), scale.z());
    next = collision == null ? next : next.withCollision(collision);
    next = layers == null ? next : next.withLayers(layers);
    return name == null ? next : next.withName(name);
  }

  private double z(double ifLeftOut) {
    return at == null || Double.isNaN(at.z()) ? ifLeftOut : at.z();
  }
}
