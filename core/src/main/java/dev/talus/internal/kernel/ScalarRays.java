package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.RayPacket.BOUND;
import static dev.talus.internal.kernel.RayPacket.CLIMB;
import static dev.talus.internal.kernel.RayPacket.END;
import static dev.talus.internal.kernel.RayPacket.EXIT;
import static dev.talus.internal.kernel.RayPacket.FALL;
import static dev.talus.internal.kernel.RayPacket.FORWARD;
import static dev.talus.internal.kernel.RayPacket.FROM;
import static dev.talus.internal.kernel.RayPacket.HEIGHT;
import static dev.talus.internal.kernel.RayPacket.LARGEST;
import static dev.talus.internal.kernel.RayPacket.PER;
import static dev.talus.internal.kernel.RayPacket.SIZE;
import static dev.talus.internal.kernel.RayPacket.TIME;
import static dev.talus.internal.kernel.RayPacket.U;
import static dev.talus.internal.kernel.RayPacket.V;

/** The scalar twin of {@link VectorRays}. */
final class ScalarRays implements RayKernels {
  @Override
  public void step(RayPacket packet, int count) {
    for (int lane = 0; lane < count; lane++) {
      stepOne(packet, lane);
    }
  }

  static void stepOne(RayPacket packet, int lane) {
    double[] f = packet.fields;
    int i = packet.cell(U, lane);
    int j = packet.cell(V, lane);
    double size = f[SIZE + lane];
    double sides = Math.min(exit(f, U + lane, i, size), exit(f, V + lane, j, size));
    double exit = Math.min(sides, f[END + lane]);
    double room = f[HEIGHT + lane] + f[CLIMB + lane] * f[TIME + lane] - f[BOUND + lane];
    double reach = f[TIME + lane] + Math.max(room, 0) * f[FALL + lane];
    f[EXIT + lane] = exit;
    f[TIME + lane] = Math.min(reach, exit);
    packet.locate(lane);
    // A ray that only just reaches its exit is stopped too, so that one of no length is tested.
    if (reach <= exit) {
      f[SIZE + lane] = size / 2;
    } else if (exit >= f[END + lane]) {
      f[SIZE + lane] = 0;
    } else {
      int entered =
          Integer.highestOneBit(
              (i ^ packet.cell(U, lane)) | (j ^ packet.cell(V, lane)) | (int) size);
      f[SIZE + lane] = Math.min(entered, (int) f[LARGEST + lane]);
    }
  }

  private static double exit(double[] fields, int at, int cell, double size) {
    return ((cell & -(int) size) + size * fields[FORWARD + at] - fields[FROM + at])
        * fields[PER + at];
  }
}
