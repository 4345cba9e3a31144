package dev.talus.internal.batch;

/**
 * One way of giving the coordinates of a batch. It holds no state, so that a call allocates
 * nothing.
 *
 * @param <P> what holds one coordinate of all the points
 */
public sealed interface Positions<P> {
  Positions<float[]> FLOATS = new Floats();
  Positions<double[]> DOUBLES = new Doubles();
  Positions<Column> COLUMNS = new Columns();
  Positions<Ticks> LATTICE = new Lattice();

  double at(P coordinates, int index);

  /** Copies some coordinates to the start of an array. */
  void widen(P coordinates, int from, int count, double[] out);

  /**
   * One coordinate of a lattice: {@code ticks} evenly spaced values, each repeated {@code run}
   * times.
   */
  record Ticks(double start, double spacing, int ticks, int run) {
    public double value(int tick) {
      return start + tick * spacing;
    }

    public void fill(int from, int count, double[] out) {
      int tick = from / run % ticks;
      int left = run - from % run;
      for (int k = 0; k < count; k++) {
        out[k] = value(tick);
        if (--left == 0) {
          left = run;
          tick = tick + 1 == ticks ? 0 : tick + 1;
        }
      }
    }
  }

  /** Arrays of floats. */
  record Floats() implements Positions<float[]> {
    @Override
    public void widen(float[] coordinates, int from, int count, double[] out) {
      for (int k = 0; k < count; k++) {
        out[k] = coordinates[from + k];
      }
    }

    @Override
    public double at(float[] coordinates, int index) {
      return coordinates[index];
    }
  }

  /** Arrays of doubles. */
  record Doubles() implements Positions<double[]> {
    @Override
    public void widen(double[] coordinates, int from, int count, double[] out) {
      System.arraycopy(coordinates, from, out, 0, count);
    }

    @Override
    public double at(double[] coordinates, int index) {
      return coordinates[index];
    }
  }

  /** The coordinates of a {@link VectorView}. */
  record Columns() implements Positions<Column> {
    @Override
    public void widen(Column coordinates, int from, int count, double[] out) {
      coordinates.read(from, count, out);
    }

    @Override
    public double at(Column coordinates, int index) {
      return coordinates.get(index);
    }
  }

  /** Evenly spaced rows and columns. */
  record Lattice() implements Positions<Ticks> {
    @Override
    public void widen(Ticks coordinates, int from, int count, double[] out) {
      coordinates.fill(from, count, out);
    }

    @Override
    public double at(Ticks coordinates, int index) {
      return coordinates.value(index / coordinates.run() % coordinates.ticks());
    }
  }
}
