package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.RayPacket.BOUND;
import static dev.talus.internal.kernel.RayPacket.CELL;
import static dev.talus.internal.kernel.RayPacket.CLIMB;
import static dev.talus.internal.kernel.RayPacket.END;
import static dev.talus.internal.kernel.RayPacket.EXIT;
import static dev.talus.internal.kernel.RayPacket.EXPONENT;
import static dev.talus.internal.kernel.RayPacket.FALL;
import static dev.talus.internal.kernel.RayPacket.FORWARD;
import static dev.talus.internal.kernel.RayPacket.FROM;
import static dev.talus.internal.kernel.RayPacket.HEIGHT;
import static dev.talus.internal.kernel.RayPacket.LARGEST;
import static dev.talus.internal.kernel.RayPacket.PER;
import static dev.talus.internal.kernel.RayPacket.SIZE;
import static dev.talus.internal.kernel.RayPacket.SPEED;
import static dev.talus.internal.kernel.RayPacket.START;
import static dev.talus.internal.kernel.RayPacket.TIME;
import static dev.talus.internal.kernel.RayPacket.U;
import static dev.talus.internal.kernel.RayPacket.V;
import static dev.talus.internal.kernel.Species.DOUBLES;
import static dev.talus.internal.page.GridAxis.ROUNDER;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.List;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/**
 * A step of {@link RayPacket}, in parts that are small enough to compile. The least of two is a
 * comparison and a blend, since {@code min} pays for its care of NaN.
 */
final class VectorRays implements RayKernels, WarmUp.Stages {
  /** With two doubles to a vector, C2 leaves these parts boxing, and the scalar twin steps. */
  static final boolean COMPILES = DOUBLES.length() >= 4;

  private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

  @Override
  public void step(RayPacket packet, int count) {
    if (count == 1) {
      ScalarRays.stepOne(packet, 0);
      return;
    }
    leave(packet.fields, count);
    advance(packet.fields, count);
    locate(packet.fields, U, count, packet.lastU, packet.changesU);
    locate(packet.fields, V, count, packet.lastV, packet.changesV);
    resize(packet.fields, count, packet.changesU, packet.changesV);
    packet.vectorSteps += count;
  }

  /** Finds when each ray leaves its square. */
  static void leave(double[] f, int count) {
    for (int n = 0; n < count; n += DOUBLES.length()) {
      DoubleVector size = DoubleVector.fromArray(DOUBLES, f, SIZE + n);
      LongVector corner = size.add(ROUNDER).reinterpretAsLongs().neg().add(ROUNDER_BITS);
      DoubleVector exitU =
          DoubleVector.fromArray(DOUBLES, f, U + CELL + n)
              .reinterpretAsLongs()
              .and(corner)
              .reinterpretAsDoubles()
              .sub(ROUNDER)
              .add(size.mul(DoubleVector.fromArray(DOUBLES, f, U + FORWARD + n)))
              .sub(DoubleVector.fromArray(DOUBLES, f, U + FROM + n))
              .mul(DoubleVector.fromArray(DOUBLES, f, U + PER + n));
      DoubleVector exitV =
          DoubleVector.fromArray(DOUBLES, f, V + CELL + n)
              .reinterpretAsLongs()
              .and(corner)
              .reinterpretAsDoubles()
              .sub(ROUNDER)
              .add(size.mul(DoubleVector.fromArray(DOUBLES, f, V + FORWARD + n)))
              .sub(DoubleVector.fromArray(DOUBLES, f, V + FROM + n))
              .mul(DoubleVector.fromArray(DOUBLES, f, V + PER + n));
      DoubleVector exit = exitU.blend(exitV, exitV.lt(exitU));
      DoubleVector end = DoubleVector.fromArray(DOUBLES, f, END + n);
      exit.blend(end, end.lt(exit)).intoArray(f, EXIT + n);
    }
  }

  /** Moves each ray's time on. */
  static void advance(double[] f, int count) {
    for (int n = 0; n < count; n += DOUBLES.length()) {
      DoubleVector time = DoubleVector.fromArray(DOUBLES, f, TIME + n);
      DoubleVector room =
          DoubleVector.fromArray(DOUBLES, f, HEIGHT + n)
              .add(DoubleVector.fromArray(DOUBLES, f, CLIMB + n).mul(time))
              .sub(DoubleVector.fromArray(DOUBLES, f, BOUND + n));
      DoubleVector reach =
          time.add(room.blend(0.0, room.lt(0.0)).mul(DoubleVector.fromArray(DOUBLES, f, FALL + n)));
      DoubleVector exit = DoubleVector.fromArray(DOUBLES, f, EXIT + n);
      reach.intoArray(f, BOUND + n);
      exit.blend(reach, reach.lt(exit)).intoArray(f, TIME + n);
    }
  }

  /** Finds each ray's cell along one direction, and notes which bits of it changed. */
  static void locate(double[] f, int axis, int count, double last, long[] changes) {
    for (int n = 0; n < count; n += DOUBLES.length()) {
      DoubleVector position =
          DoubleVector.fromArray(DOUBLES, f, axis + START + n)
              .add(
                  DoubleVector.fromArray(DOUBLES, f, axis + SPEED + n)
                      .mul(DoubleVector.fromArray(DOUBLES, f, TIME + n)));
      DoubleVector cell =
          position
              .blend(0.0, position.lt(0.0))
              .blend(last, position.compare(GT, last))
              .add(ROUNDER);
      DoubleVector.fromArray(DOUBLES, f, axis + CELL + n)
          .reinterpretAsLongs()
          .lanewise(XOR, cell.reinterpretAsLongs())
          .intoArray(changes, n);
      cell.intoArray(f, axis + CELL + n);
    }
  }

  /** Chooses each ray's next square. A double's exponent gives an integer's highest bit. */
  static void resize(double[] f, int count, long[] changesU, long[] changesV) {
    for (int n = 0; n < count; n += DOUBLES.length()) {
      DoubleVector size = DoubleVector.fromArray(DOUBLES, f, SIZE + n);
      DoubleVector entered =
          size.add(ROUNDER)
              .reinterpretAsLongs()
              .or(LongVector.fromArray(Species.LONGS, changesU, n))
              .or(LongVector.fromArray(Species.LONGS, changesV, n))
              .reinterpretAsDoubles()
              .sub(ROUNDER)
              .reinterpretAsLongs()
              .and(EXPONENT)
              .reinterpretAsDoubles();
      DoubleVector largest = DoubleVector.fromArray(DOUBLES, f, LARGEST + n);
      DoubleVector exit = DoubleVector.fromArray(DOUBLES, f, EXIT + n);
      entered
          .blend(largest, largest.lt(entered))
          .blend(0.0, exit.compare(GE, DoubleVector.fromArray(DOUBLES, f, END + n)))
          .blend(size.mul(0.5), DoubleVector.fromArray(DOUBLES, f, BOUND + n).compare(LE, exit))
          .intoArray(f, SIZE + n);
    }
  }

  @Override
  public List<WarmUp.Stage> warmUpStages() {
    double[] packet = new RayPacket().fields;
    long[] changes = new long[RayPacket.LANES];
    // Few and many, and not always whole vectors.
    return List.of(
        new WarmUp.Stage("rays.leave", n -> leave(packet, n % 67)),
        new WarmUp.Stage("rays.advance", n -> advance(packet, n % 67)),
        new WarmUp.Stage("rays.locate", n -> locate(packet, V, n % 67, 1, changes)),
        new WarmUp.Stage("rays.resize", n -> resize(packet, n % 67, changes, changes)));
  }
}
