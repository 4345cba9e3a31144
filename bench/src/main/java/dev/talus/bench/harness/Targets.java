package dev.talus.bench.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The figures of a run that have a target. They get a table of their own, after all others. */
public final class Targets {
  private final List<String> lines = new ArrayList<>();

  public void add(String label, double figure, Target target) {
    lines.add(
        String.format(
            Locale.ROOT,
            "| %s | %,.2f | %s | %s |",
            label,
            figure,
            target.text(),
            target.verdict(figure)));
  }

  public void print() {
    if (!lines.isEmpty()) {
      System.out.println("\n## targets\n\n| | Figure | Target | |\n|---|--:|---|---|");
      lines.forEach(System.out::println);
    }
  }
}
