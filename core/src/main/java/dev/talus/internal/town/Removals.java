package dev.talus.internal.town;

import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The ids that a table has removed, in order, with their histories. They are kept for good, since a
 * cursor may be of any age, so each takes only 8 to 28 bytes.
 */
public final class Removals {
  private final long[] ids;
  private final HistoryColumn histories;

  private Removals(long[] ids, HistoryColumn histories) {
    this.ids = ids;
    this.histories = histories;
  }

  /** Takes ids in order. */
  static final class Builder {
    private final LongStream.Builder ids = LongStream.builder();
    private final HistoryColumn histories = new HistoryColumn();
    private int count;

    void add(long id, History history) {
      ids.add(id);
      histories.add(count++, history);
    }

    Removals build() {
      return new Removals(ids.build().toArray(), histories);
    }
  }

  public int size() {
    return ids.length;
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
    for (int a = 0, b = 0; a < size() || b < later.size(); ) {
      long id = Math.min(idAt(a), later.idAt(b));
      History first = idAt(a) == id ? histories.get(a++) : later.histories.get(b);
      History last = later.idAt(b) == id ? later.histories.get(b++) : first;
      both.add(id, new History(first.placed(), last.changed()));
    }
    return both.build();
  }

  private long idAt(int n) {
    return n < ids.length ? ids[n] : Long.MAX_VALUE;
  }
}
