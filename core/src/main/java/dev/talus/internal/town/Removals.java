package dev.talus.internal.town;

import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The ids that a table has removed, in order, with their histories. Each takes 8 to 28 bytes. */
public final class Removals {
  private final long[] ids;
  private final HistoryColumn histories;
  private final long forgottenUpTo;

  private Removals(long[] ids, HistoryColumn histories, long forgottenUpTo) {
    this.forgottenUpTo = forgottenUpTo;
    this.ids = ids;
    this.histories = histories;
  }

  /** Takes ids in order. */
  static final class Builder {
    private final LongStream.Builder ids = LongStream.builder();
    private final HistoryColumn histories = new HistoryColumn();
    private int count;
    private long forgottenUpTo;

    void add(long id, History history) {
      ids.add(id);
      histories.add(count++, history);
    }

    void forgetUpTo(long revision) {
      forgottenUpTo = Math.max(forgottenUpTo, revision);
    }

    Removals build() {
      return new Removals(ids.build().toArray(), histories, forgottenUpTo);
    }
  }

  public int size() {
    return ids.length;
  }

  /** The last revision whose removals have been dropped, or 0. Only an oldest table drops any. */
  public long forgottenUpTo() {
    return forgottenUpTo;
  }

  LongStream ids() {
    return LongStream.of(ids);
  }

  public void forEach(BiConsumer<Long, History> action) {
    IntStream.range(0, ids.length).forEach(n -> action.accept(ids[n], histories.get(n)));
  }

  /** Those that went after a revision, and may have been there at it. */
  LongStream goneSince(long revision) {
    return histories
        .changedAfter(revision, ids.length)
        .filter(n -> histories.get(n).mayBeAsOldAs(revision))
        .mapToLong(n -> ids[n]);
  }

  /** These and later ones. An id that came back and went again counts from its first placing. */
  Removals and(Removals later) {
    Builder both = new Builder();
    both.forgetUpTo(Math.max(forgottenUpTo, later.forgottenUpTo));
    for (int a = 0, b = 0; a < size() || b < later.size(); ) {
      long id = Math.min(idAt(a), later.idAt(b));
      History first = idAt(a) == id ? histories.get(a++) : later.histories.get(b);
      History last = later.idAt(b) == id ? later.histories.get(b++) : first;
      both.add(id, new History(first.placed(), last.changed()));
    }
    return both.build();
  }

  /**
   * Adds the newest so many to a table, and the rest of the oldest revision among those. So a
   * cursor from just before an edit is told of all its removals, however many they are.
   */
  void addNewest(int count, TableBuilder table) {
    long oldestKept = count >= size() ? 0 : revisionsInOrder()[size() - count];
    table.forgetRemovedUpTo(forgottenUpTo);
    forEach(
        (id, history) -> {
          if (history.changed() >= oldestKept) {
            table.addRemoved(id, history);
          } else {
            table.forgetRemovedUpTo(history.changed());
          }
        });
  }

  private long[] revisionsInOrder() {
    return IntStream.range(0, size()).mapToLong(n -> histories.get(n).changed()).sorted().toArray();
  }

  private long idAt(int n) {
    return n < ids.length ? ids[n] : Long.MAX_VALUE;
  }
}
