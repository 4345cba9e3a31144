package com.example.crowd;

import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;

/** A revolving door and a lift. They move in every tick, so they are movers and not edits. */
final class Machinery {
  static final double LIFT_X = 525;
  static final double Y = 495;

  private static final double DOOR_X = 495;
  private static final double DOOR_HEIGHT = 3;
  private static final double LIFT_THICKNESS = 0.2;
  private static final double LIFT_TRAVEL = 6;
  private static final double SECONDS_A_CYCLE = 8;

  final Movers movers = Movers.create();
  final long lift;

  private final long door;
  private final double doorZ;
  private final double liftBottom;

  Machinery(Snapshot now) {
    doorZ = now.height(DOOR_X, Y) + DOOR_HEIGHT / 2;
    liftBottom = now.land(LIFT_X, Y, 3);
    door = movers.add(Placement.of(Mesh.box(6, 0.1, DOOR_HEIGHT)).at(DOOR_X, Y, doorZ));
    lift = movers.add(Placement.of(Mesh.box(4, 4, LIFT_THICKNESS)).at(LIFT_X, Y, liftBottom));
  }

  /** Poses both for a time since the start. */
  void moveTo(double seconds) {
    double angle = Math.TAU * seconds / SECONDS_A_CYCLE;
    movers.move(door, DOOR_X, Y, doorZ, 0, 0, Math.sin(angle / 2), Math.cos(angle / 2));
    double liftZ = liftBottom + LIFT_TRAVEL * (1 - Math.cos(angle)) / 2;
    movers.move(lift, LIFT_X, Y, liftZ);
  }

  /** Whether the door is in the way of a look past its axle. */
  boolean doorBlocksTheView(Snapshot now) {
    return now.blocked(DOOR_X + 2, Y - 2, doorZ, DOOR_X + 2, Y + 2, doorZ);
  }
}
