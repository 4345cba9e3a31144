package dev.talus.io;

/** Hears how far a long job has come, on the job's own thread. Throwing aborts the job. */
@FunctionalInterface
public interface Progress {
  /** Ignores all reports. */
  Progress NONE = (_, _) -> {};

  /** Both numbers are in one unit of the job's choosing. The total is -1 if it is not known. */
  void report(long done, long total);
}
