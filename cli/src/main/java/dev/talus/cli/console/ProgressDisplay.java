package dev.talus.cli.console;

import dev.talus.io.Progress;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, shown only on a terminal and once a job proves to be long. */
public final class ProgressDisplay implements Progress, AutoCloseable {
  private static final Duration SHORT_JOB = Duration.ofMillis(500);
  private static final int COLUMNS = 79;

  private final String job;
  private final long start = System.nanoTime();

  @SuppressWarnings("SystemConsoleNull") // JDK 25 has a console only on a terminal.
  private final boolean onTerminal = System.console() != null;

  private @Nullable ProgressBar bar;

  public ProgressDisplay(String job) {
    this.job = job;
  }

  @Override
  public void report(long done, long total) {
    if (bar == null && onTerminal && System.nanoTime() - start > SHORT_JOB.toNanos()) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(job)
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, COLUMNS))
              .build();
    }
    if (bar != null) {
      bar.maxHint(total).stepTo(done);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
