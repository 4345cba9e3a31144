package dev.talus.internal.page;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Says where each page is at one revision.
 *
 * <p>The store numbers its slots straight through all its mappings. A page's address has the number
 * of a segment in the high bits, and the place in that segment in the low bits. A segment may hold
 * several mappings.
 *
 * <p>A page that was never written has the address of the blank page in slot 0, so a query needs no
 * branch for it. Revisions share the leaves in which nothing changed.
 */
public final class PageDirectory {
  /** One leaf covers a grid of 4097 x 4097 samples, which then needs one look-up and not two. */
  private static final int LEAF_SHIFT = 10;

  private static final int LEAF_PAGES = 1 << LEAF_SHIFT;

  static final int OFFSET_BITS = 48;
  static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  private final Leaf[] leaves;

  /** Each leaf's starts again, which saves the kernels a step. */
  private final long[][] starts;

  /** Each mapping's first slot, in ascending order. */
  private int[] firstSlots = {0};

  /** The address of the page in each of those slots. */
  private long[] firstAddresses;

  private final int pages;
  private int stored;
  private long digest;

  /** The leaves before this one are known to be plain, and stay so. A lost update is harmless. */
  private int plainLeaves;

  /** A directory in which no page is stored. */
  public PageDirectory(int pages, long blankAddress) {
    this.pages = pages;
    this.firstAddresses = new long[] {blankAddress};
    this.leaves = new Leaf[Math.ceilDiv(pages, LEAF_PAGES)];
    Arrays.fill(leaves, new Leaf(Math.min(pages, LEAF_PAGES), blankAddress));
    this.starts = new long[leaves.length][];
    Arrays.fill(starts, leaves[0].starts());
  }

  private PageDirectory(PageDirectory original) {
    pages = original.pages;
    leaves = original.leaves.clone();
    starts = original.starts.clone();
    firstSlots = original.firstSlots;
    firstAddresses = original.firstAddresses;
    stored = original.stored;
    digest = original.digest;
  }

  /**
   * A copy of a page that takes the place of the one before it.
   *
   * @param stamp the revision that wrote it
   * @param term its share of the digest
   */
  public record Change(int page, int slot, boolean holes, long stamp, long term) {}

  /** This directory with some pages replaced. */
  @SuppressWarnings("ReferenceEquality") // A leaf is copied if it is still the shared one.
  public PageDirectory with(Iterable<Change> changes) {
    PageDirectory next = new PageDirectory(this);
    for (Change change : changes) {
      int page = change.page();
      if (next.leaf(page) == leaf(page)) {
        next.leaves[page >>> LEAF_SHIFT] = leaf(page).copy();
        next.starts[page >>> LEAF_SHIFT] = next.leaf(page).starts();
      }
      next.stored += next.isStored(page) ? 0 : 1;
      next.digest += next.digestStep(change);
      next.leaf(page).put(index(page), address(change.slot()), change);
    }
    return next;
  }

  /**
   * Takes over what queries have learnt about a stored page that has only moved since an earlier
   * directory. No query may have this one yet.
   */
  public void inherit(int page, PageDirectory earlier) {
    leaf(page).inherit(index(page), earlier.leaf(page));
  }

  /** This directory with one more mapping, which has the slots from {@code firstSlot} on. */
  public PageDirectory withMapping(int firstSlot, long firstAddress) {
    if (firstSlot <= firstSlots[firstSlots.length - 1]) {
      throw new IllegalArgumentException("slot " + firstSlot + " is in an earlier mapping");
    }
    PageDirectory next = new PageDirectory(this);
    next.firstSlots = Arrays.copyOf(firstSlots, firstSlots.length + 1);
    next.firstSlots[firstSlots.length] = firstSlot;
    next.firstAddresses = Arrays.copyOf(firstAddresses, firstSlots.length + 1);
    next.firstAddresses[firstSlots.length] = firstAddress;
    return next;
  }

  private long address(int slot) {
    int found = Arrays.binarySearch(firstSlots, slot);
    int mapping = found >= 0 ? found : -found - 2;
    return firstAddresses[mapping] + (long) (slot - firstSlots[mapping]) * PageLayout.STRIDE;
  }

  /** The address of a segment's first byte. */
  public static long addressOfSegment(int segment) {
    return (long) segment << OFFSET_BITS;
  }

  static int segment(long address) {
    return (int) (address >>> OFFSET_BITS);
  }

  static long offset(long address) {
    return address & OFFSET_MASK;
  }

  /** What a change would add to the digest. */
  public long digestStep(Change change) {
    return change.term() - leaf(change.page()).term(index(change.page()));
  }

  /** Whether every page has been checked and none has holes. */
  public boolean isPlain() {
    int known = plainLeaves;
    while (known < leaves.length && leaves[known].isPlain()) {
      plainLeaves = ++known;
    }
    return known == leaves.length;
  }

  boolean hasOneLeaf() {
    return leaves.length == 1;
  }

  public Leaf leaf(int page) {
    return leaves[page >>> LEAF_SHIFT];
  }

  /** A page's place in its leaf. */
  public static int index(int page) {
    return page & (LEAF_PAGES - 1);
  }

  /** A page's address. */
  public long start(int page) {
    return starts[page >>> LEAF_SHIFT][index(page)];
  }

  /** As {@link Leaf#plainStarts}. */
  long plainStart(int page) {
    return leaf(page).plainStarts()[index(page)];
  }

  /** As {@link Leaf#suspectPatches}. */
  long suspectPatches(int page) {
    return leaf(page).suspectPatches()[index(page)];
  }

  /** False if the page was never written. */
  public boolean isStored(int page) {
    return start(page) != firstAddresses[0];
  }

  /** The number of the mapping that a page is in. Mappings may lie in memory in any order. */
  public int mapping(int page) {
    long start = start(page);
    int nearest = 0;
    for (int n = 1; n < firstAddresses.length; n++) {
      if (Long.compareUnsigned(start - firstAddresses[n], start - firstAddresses[nearest]) < 0) {
        nearest = n;
      }
    }
    return nearest;
  }

  /** The bytes from the first page of its {@link #mapping} to a page. */
  public long offsetInMapping(int page) {
    return start(page) - firstAddresses[mapping(page)];
  }

  public int slot(int page) {
    return firstSlots[mapping(page)] + (int) (offsetInMapping(page) / PageLayout.STRIDE);
  }

  public int storedCount() {
    return stored;
  }

  public IntStream storedPages() {
    return pagesInRunsWrittenAfter(0);
  }

  /** Stored pages in order, among which are all that were written after a revision. */
  public IntStream pagesInRunsWrittenAfter(long revision) {
    IntStream.Builder found = IntStream.builder();
    for (int page = 0; page < pages; ) {
      if (leaf(page).stamp() <= revision) {
        page += LEAF_PAGES;
      } else if (leaf(page).runStamp(index(page)) <= revision) {
        page += Leaf.RUN;
      } else {
        found.add(page++);
      }
    }
    return found.build().filter(this::isStored);
  }

  /** A sum over the copies in use, so that a missing or stale entry shows. */
  public long digest() {
    return digest;
  }
}
